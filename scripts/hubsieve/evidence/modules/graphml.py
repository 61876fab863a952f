"""The modules' network as GraphML, for Cytoscape."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

import pandas as pd

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
TYPES = {"b": "boolean", "i": "int", "f": "double"}


def graphml(members: pd.DataFrame, modules: pd.DataFrame, edges: pd.DataFrame) -> str:
    """The genes in modules, each with its columns and its module's name, and their edges."""
    nodes = members[members["module"] > 0].drop(columns=["mean", "loading"])
    nodes = nodes.rename(columns={"gene": "name"})  # Cytoscape labels a node by its name.
    nodes["module_name"] = nodes["module"].map(modules.set_index("module")["name"])
    ids = {gene: f"n{number}" for number, gene in enumerate(nodes["name"])}
    links = edges.drop(columns=["gene1", "gene2"])
    root = Element("graphml", xmlns=NAMESPACE)
    _declare(root, "node", nodes)
    _declare(root, "edge", links)
    graph = SubElement(root, "graph", id="coexpression", edgedefault="undirected")
    _fill([SubElement(graph, "node", id=node) for node in ids.values()], "node", nodes)
    pairs = zip(edges["gene1"], edges["gene2"], strict=True)
    _fill(
        [SubElement(graph, "edge", source=ids[a], target=ids[b]) for a, b in pairs], "edge", links
    )
    indent(root, space="")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _declare(root: Element, kind: str, table: pd.DataFrame) -> None:
    for column, dtype in table.dtypes.items():
        typed = {"attr.name": str(column), "attr.type": TYPES.get(dtype.kind, "string")}
        SubElement(root, "key", {"id": f"{kind}_{column}", "for": kind, **typed})


def _fill(elements: list[Element], kind: str, table: pd.DataFrame) -> None:
    for column, values in table.items():
        key = f"{kind}_{column}"
        for element, value, known in zip(elements, values.tolist(), values.notna(), strict=True):
            if known:
                SubElement(element, "data", key=key).text = _text(value)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.4g}" if isinstance(value, float) else str(value)
