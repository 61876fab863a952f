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
                notes="<results>/studies/{study}/notes/" + kind.rule + ".tsv",
            log:
                "<results>/logs/" + kind.rule + "/{study}.log",
            wildcard_constraints:
                study=studies + "(/mirna)?",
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
