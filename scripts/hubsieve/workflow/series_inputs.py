"""What a series reads of each of its studies."""

from collections.abc import Iterator

from hubsieve.series.names import HUB_SIGNATURES
from hubsieve.workflow.plan import StudyPlan


def answer_files(study: StudyPlan) -> Iterator[str]:
    """Within the folder of a study that has an answer."""
    yield from ("design.tsv", "genes.tsv")
    yield from (f"signatures/{name}.tsv" for name in HUB_SIGNATURES if name in study.signatures)
    if study.settings.coexpression:
        yield from ("coexpression/modules.tsv", "coexpression/genes.tsv")
    if study.discovers:
        return
    yield from ("model.json", "uncorrected.parquet")
    yield from (f"gsea/{collection}.tsv" for collection in study.collections)
    if study.settings.outcome:
        yield from (f"prognosis/{name}.tsv" for name in ("genes", "concordance", "gains"))
    else:
        yield from ("differential.tsv", "signatures/panel.tsv")
        yield from (f"comparison/{name}.tsv" for name in ("accuracy", "baselines", "roc"))
