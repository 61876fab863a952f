# What the studies of a series show together.

from hubsieve.series.names import TABLES
from hubsieve.workflow.series_inputs import answer_files


rule pool_series:
    """Genes, hubs, modules, gene sets and models, across the cohorts of a series."""
    input:
        summaries=member_summaries,
        tables=member_tables,
    output:
        **{name: f"<results>/across/{{series}}/{name}.tsv" for name in TABLES},
        notes="<results>/across/{series}/notes.tsv",
    log:
        "<results>/logs/pool_series/{series}.log",
    conda:
        ENV
    resources:
        **needs(memory=1, minutes=0.01, base_mb=2000),
    params:
        discovered=lambda wildcards: members(wildcards)[0].discovers,
        code=code_of("pool_series"),
    script:
        "../scripts/pool_series.py"


rule write_series_report:
    """The series' page, with its figures and its workbook."""
    input:
        summaries=member_summaries,
        tables=rules.pool_series.output,
    output:
        page="<results>/across/{series}/report.html",
        workbook="<results>/across/{series}/tables.xlsx",
        summary="<results>/across/{series}/summary.json",
        figures=report(
            directory("<results>/across/{series}/figures"),
            patterns=["{figure}.png"],
            category="{series}",
            labels={"figure": "{figure}"},
        ),
    log:
        "<results>/logs/write_series_report/{series}.log",
    conda:
        ENV
    resources:
        **needs(memory=10),
    params:
        code=code_of("write_series_report"),
    script:
        "../scripts/write_series_report.py"
