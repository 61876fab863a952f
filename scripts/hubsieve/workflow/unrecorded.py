"""Which files are hubsieve's in a results folder that has no ledger, as those of version 0.1."""

import re
from collections.abc import Iterator
from pathlib import Path

from hubsieve.rankings.registry import METHODS
from hubsieve.workflow.checksums import read_record

METHOD = f"({'|'.join(METHODS)})"
SIGNATURE = f"(panel|hssg_hubs|hssg_modules|{METHOD}_(top|ppi_hubs))"
# Below a study's folder, or its miRNA layer's.
FILES = (
    r"report\.html|tables\.xlsx|(summary|provenance)\.json",
    r"(expression|uncorrected|counts|comparison/heatmaps|held_out/\d+/predictions)\.parquet",
    r"(discovery|multiomics)/consensus\.parquet",
)
TABLES = (
    "samples|left_out|pca|differential|panel/classifier|discovery/(evidence|labels)",
    f"rankings/{METHOD}|ppi/{METHOD}/(hubs|edges)|network/(genes|modules|summary|edges)",
    f"(signatures|enrichment|enrichment/up|enrichment/down)/{SIGNATURE}",
    r"held_out/(folds|genes|\d+/genes)|multiomics/(\w+/)?(accuracy|clusters)",
    "comparison/(accuracy|curves|predictions|disagreements|hierarchical|half_split)",
    "comparison/(overlap|hub_overlap|stability|gene_stability)",
    "survival/(genes|signatures|curves|patients)|validation/(accuracy|predictions)",
    f"notes/(sources|assembly|discovery|network|survival|validation|(ranking|ppi)_{METHOD})",
)


def unrecorded_results(results: Path) -> Iterator[Path]:
    for record in results.glob("studies/*/provenance.json"):
        folder, config = record.parent, (read_record(record) or {}).get("config", {})
        collections = map(re.escape, config.get("references", {}).get("gene_sets", {}))
        tables = [*TABLES, *(f"(gsea/|gsea/running/|notes/gsea_){name}" for name in collections)]
        pattern = re.compile(rf"(mirna/)?({'|'.join(FILES)}|({'|'.join(tables)})\.tsv)")
        for path in folder.rglob("*"):
            if pattern.fullmatch(path.relative_to(folder).as_posix()) or _is_figure(path):
                yield path


def _is_figure(path: Path) -> bool:
    """Each figure comes as a picture, a PDF and a table."""
    forms = (".png", ".pdf", ".tsv")
    in_figures = path.parent.name == "figures" and path.suffix in forms
    return in_figures and all(path.with_suffix(form).exists() for form in forms)
