"""`hubsieve gene`: what every finished study knows of one gene, with its plots."""

import argparse
import difflib
import re
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from hubsieve.files import store
from hubsieve.messages import InputError, listing
from hubsieve.references.symbols import settle_names
from hubsieve.report.figures import one_gene, style
from hubsieve.workflow.finished import FinishedStudy, finished_studies
from hubsieve.workflow.prediction import stored_symbols


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("hubsieve gene", description=__doc__)
    parser.add_argument("gene", help="a symbol, in any letter case, or an old one")
    parser.add_argument("--results", type=Path, help="by default all that lie in results/")
    parser.add_argument("--output", type=Path, help="for the plots; by default RESULTS/genes/GENE")
    given = parser.parse_args(arguments)
    studies, measured = finished_studies(given.results or Path("results")), set[str]()
    names = {}
    for study in studies:
        names[study.folder] = settle_names(
            pd.Index([given.gene]), stored_symbols(study.results), "gene"
        )[0]
        measured |= set(study.genes)
    if measured.isdisjoint(names.values()):
        close = difflib.get_close_matches(given.gene.upper(), measured, 3, 0.75)
        hint = f" Did you mean {listing(close)}?" if close else ""
        raise InputError(f"No study measures a gene named {given.gene}.{hint}")
    for study in studies:
        gene = names[study.folder]
        print(f"{gene} in {study.title}")
        if gene not in study.genes:
            print("  Not measured, or the same in all samples.\n")
            continue
        folder = given.output or study.results / "genes" / re.sub(r"[^\w-]", "_", gene)
        with mpl.rc_context(style.RC):  # type: ignore[arg-type]
            lines = [
                *_facts(study, gene),
                *_classes(study, gene, folder),
                *_survival(study, gene, folder),
            ]
        print("".join(f"  {line}\n" for line in lines))


def _facts(study: FinishedStudy, gene: str) -> list[str]:
    facts, lines = study.facts(gene), []
    if not facts.get("expressed", True):
        lines.append("Not tested: it is expressed in too few samples.")
    tested = (
        f", {style.p_text(facts['p'])}, {style.p_text(facts['fdr'], 'FDR')}"
        if "fdr" in facts
        else ""
    )
    if "log2_fold_change" in facts:
        change = facts["log2_fold_change"]
        lines.append(f"log2 fold change, {study.case} over the rest: {change:+.2f}{tested}")
    if "hazard_ratio" in facts:
        lines.append(
            f"Hazard ratio per doubling, under the design: {facts['hazard_ratio']:.2f}{tested}"
        )
    if len(ranks := facts.filter(like="rank_")):
        listed = (f"{name.removeprefix('rank_')} {rank:,}" for name, rank in ranks.items())
        lines.append(f"Ranks of {len(study.genes):,}: {', '.join(listed)}")
    if facts.get("module", 0):
        named = f"{facts['module']} ({facts['module_name']})"
        lines.append(f"Module {named}, membership {facts['membership']:.2f}")
    elif len(study.tables["coexpression/genes"]):
        lines.append("In no co-expression module")
    lines.append(f"Hub: {'yes' if facts['hub'] else 'no'}")
    if facts["signatures"]:
        lines.append(f"Signatures: {facts['signatures'].replace(';', ', ')}")
    return lines


def _classes(study: FinishedStudy, gene: str, folder: Path) -> list[str]:
    if not study.classes:
        return []
    samples = study.samples(gene)
    levels = samples.groupby("label")["value"].agg(["median", "size"]).loc[study.classes]
    listed = (f"{name} {median:.2f} (n = {size:,})" for name, median, size in levels.itertuples())
    figure = one_gene.by_class(f"{gene} in {study.title}", samples, study.classes)
    path = _save(figure, samples, folder / f"{study.name}_classes")
    return [f"Median log2 expression: {', '.join(listed)}", f"Box plots: {path}"]


def _survival(study: FinishedStudy, gene: str, folder: Path) -> list[str]:
    if (found := study.survival(gene)) is None:
        return []
    logrank = style.p_text(found.test["logrank_p"], "log-rank p")
    halves = f"high against low {found.ratio('median_')}, {logrank}"
    title = f"{gene} in {found.cohorts}{' (simulated)' if study.simulated else ''}\n{halves}"
    figure = one_gene.by_survival(title, found.curves, study.endpoint)
    path = _save(figure, found.curves, folder / f"{study.name}_survival")
    return [
        f"{study.endpoint} in {found.cohorts}, not adjusted: per doubling {found.ratio('')}, "
        f"{style.p_text(found.test['p'])}; {halves}",
        f"Kaplan-Meier curves: {path}",
    ]


def _save(figure: Figure, table: pd.DataFrame, stem: Path) -> Path:
    store.write_tsv(table, f"{stem}.tsv")
    for kind in ("pdf", "png"):
        figure.savefig(f"{stem}.{kind}")
    return Path(f"{stem}.png")
