rule match_lists:
    """The user's signatures, under the names that the study has for their genes."""
    input:
        files=list_files,
        genes="<results>/studies/{study}/genes.tsv",
        symbols=symbol_table,
    output:
        lists="<results>/studies/{study}/lists/genes.tsv",
        notes="<results>/studies/{study}/notes/match_lists.tsv",
    log:
        "<results>/logs/match_lists/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        study=settings("signatures"),
        code=code_of("match_lists"),
    script:
        "../scripts/match_lists.py"


# A rule for each kind of signature in hubsieve/signatures/registry.py.
for kind in KINDS:
    for name, variants, studies in studies_alike(kind.rule, lambda s: kind.variants(s.recipe)):

        rule:
            name:
                name
            input:
                unpack(kind_inputs(kind)),
            output:
                in_study(*kind.paths(variants)),
                notes=STUDY.format(path=f"notes/{kind.rule}.tsv"),
            log:
                "<results>/logs/%s/{study}.log" % kind.rule,
            wildcard_constraints:
                study=f"{studies}(/mirna)?",
            priority: 1
            conda:
                ENV
            threads: threads_if_large(kind.threads)
            resources:
                **needs(memory=8, minutes=0.1, base_mb=1200),
            params:
                kind=kind.rule,
                variants=variants,
                study=settings(*kind.keys),
                seed=CONFIG.seed,
                code=code_of("learn_signatures", kind.module),
            script:
                "../scripts/learn_signatures.py"
