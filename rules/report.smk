rule draw_figures:
    """Every figure as PNG and PDF, beside the table that it is drawn from."""
    input:
        study_tables,
    output:
        folder=report(
            directory("<results>/studies/{study}/figures"),
            patterns=["{figure}.png"],
            caption="captions/figure.rst",
            category="{study}",
            labels={"figure": "{figure}"},
        ),
    log:
        "<results>/logs/draw_figures/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        subject=lambda wildcards: plan(wildcards).subject,
        mark=lambda wildcards: "Simulated data. " if plan(wildcards).simulated else "",
        captions=CAPTIONS,
        code=code_of("draw_figures"),
    script:
        "../scripts/draw_figures.py"


rule write_report:
    """The study's page and its workbook."""
    input:
        tables=study_tables,
        notes=study_notes,
        figures="<results>/studies/{study}/figures",
        record="<results>/studies/{study}/provenance.json",
    output:
        page="<results>/studies/{study}/report.html",
        workbook="<results>/studies/{study}/tables.xlsx",
        summary="<results>/studies/{study}/summary.json",
    log:
        "<results>/logs/write_report/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        subject=lambda wildcards: plan(wildcards).subject,
        skipped=lambda wildcards: plan(wildcards).skipped,
        code=code_of("write_report"),
    script:
        "../scripts/write_report.py"
