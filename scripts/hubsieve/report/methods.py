"""Methods, put together from what each step said that it did."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hubsieve.report.bibliography import works_cited

TOPICS = (
    "Data",
    "Samples",
    "Genes",
    "Networks",
    "Prediction",
    "Gene sets",
    "Survival",
    "Multi-omics",
)
COLLECTIONS = {
    "go_bp": "the Gene Ontology's biological processes (Ashburner et al. 2000)",
    "go_cc": "the Gene Ontology's cellular components (Ashburner et al. 2000)",
    "go_mf": "the Gene Ontology's molecular functions (Ashburner et al. 2000)",
    "hallmark": "the Hallmark sets (Liberzon et al. 2015)",
    "reactome": "Reactome (Gillespie et al. 2022)",
    "kegg": "KEGG (Kanehisa and Goto 2000)",
}


def methods(said: Iterable[str], record: Mapping[str, Any], simulated: bool) -> dict[str, Any]:
    """`paragraphs` by topic, and `references`. Each of `said` is "topic: sentences"."""
    by_topic: dict[str, list[str]] = {topic: [] for topic in (*TOPICS, "Ranking")}
    by_topic["Data"] = list(_data(record, simulated))
    for line in dict.fromkeys(said):
        topic, _, sentences = line.partition(": ")
        by_topic[topic].append(sentences)
    if rankings := by_topic.pop("Ranking"):
        by_topic["Genes"].append(f"Genes were ranked by {'; '.join(rankings)}.")
    if by_topic["Gene sets"]:
        collections = record["config"]["references"]["gene_sets"]
        listed = "; ".join(_collection(name, own) for name, own in collections.items())
        by_topic["Gene sets"].insert(0, f"The gene sets were {listed}.")
    paragraphs = {topic: " ".join(parts) for topic, parts in by_topic.items() if parts}
    return {"paragraphs": paragraphs, "references": works_cited(" ".join(paragraphs.values()))}


def _data(record: Mapping[str, Any], simulated: bool) -> Iterable[str]:
    config, versions = record["config"], record["versions"]
    if simulated:
        yield "The data are simulated."
    yield (
        f"The analysis used hubsieve {versions['hubsieve']} on Snakemake {versions['snakemake']} "
        f"(Mölder et al. 2021), with seed {config['seed']}."
    )
    for name, cohort in config["cohorts"].items():
        yield f"The cohort {name} is {_origin(cohort)}."
    if "symbols" in config["references"]:
        yield "Genes were given their current HGNC symbols (Seal et al. 2023)."
    if ppi := config["references"].get("ppi"):
        origin = f"STRING {ppi['version']} (Szklarczyk et al. 2023)"
        if "file" in ppi:
            origin = f"the file {Path(ppi['file']).name}"
        floor = ppi.get("min_score", 0 if "file" in ppi else 700)
        scored = f", scoring at least {floor:g}" if floor else ""
        yield f"Protein interactions came from {origin}{scored}."


def _origin(cohort: Mapping[str, Any]) -> str:
    if cohort["source"] == "xena":
        return (
            f"TCGA-{cohort['project']} (Weinstein et al. 2013), from the {cohort['hub'].upper()} "
            "hub of UCSC Xena (Goldman et al. 2020)"
        )
    if cohort["source"] == "geo":
        series = cohort.get("accession") or Path(cohort["file"]).name
        return f"{series} of NCBI GEO (Barrett et al. 2013)"
    return f"from {Path(cohort['expression']).name}"


def _collection(name: str, own: Mapping[str, Any]) -> str:
    if "file" in own:
        return f"{COLLECTIONS.get(name, name)}, from {Path(own['file']).name}"
    if own["source"] == "enrichr":
        return f"{COLLECTIONS.get(name, own['library'])}, from Enrichr (Kuleshov et al. 2016)"
    title = COLLECTIONS.get(name, own["collection"])
    return f"{title}, from MSigDB {own['release']} (Liberzon et al. 2011)"
