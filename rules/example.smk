rule simulate_example:
    """The example's cohorts, protein network and gene sets, all simulated."""
    output:
        **EXAMPLE_FILES,
    log:
        "<results>/logs/simulate_example.log",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=0),
    params:
        code=code_of("simulate_example"),
    script:
        "../scripts/simulate_example.py"
