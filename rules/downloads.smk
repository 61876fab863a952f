rule fetch:
    """Bring one file into the cache. The output is a link, so no rerun can empty the cache."""
    input:
        earlier=earlier_download,
    output:
        link="<results>/downloads/{owner}/{role}",
    log:
        "<results>/logs/fetch/{owner}/{role}.log",
    wildcard_constraints:
        owner=r"[a-z_]+/[^/]+",
        role=r"[a-z_]+",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=5),
    params:
        settings=lambda w: {"source": SOURCES.request(w.owner, w.role)},
        cache=CONFIG.cache,
        # Snakemake does not track a parameter that takes `resources`: a mirror reruns nothing.
        services=lambda wildcards, resources: CONFIG.services,
        code=code_of("fetch"),
    script:
        "../scripts/fetch.py"
