# hubsieve's engine under a few shell rules that are shaped like its own, and take no time.
from types import SimpleNamespace

CONFIG = SimpleNamespace(results=config.get("results", "results"))


pathvars:
    results=CONFIG.results,


include: "../../rules/engine.smk"


rule all:
    input:
        "<results>/index.html",


rule read_cohort:
    input:
        "{study}.txt",
    output:
        "<results>/cohorts/{study}/values.txt",
    log:
        "<results>/logs/read_cohort/{study}.log",
    shell:
        "if grep -q bad {input}; then echo 'hubsieve error: Mend {input}.' > {log}; exit 1; fi;"
        "cp {input} {output}"


checkpoint discover:
    input:
        "<results>/cohorts/{study}/values.txt",
    output:
        "<results>/studies/{study}/labels.txt",
    log:
        "<results>/logs/discover/{study}.log",
    shell:
        "cp {input} {output}"


rule rank:
    input:
        "<results>/studies/{study}/labels.txt",
    output:
        "<results>/studies/{study}/rankings/{method}.tsv",
    log:
        "<results>/logs/rank/{study}/{method}.log",
    params:
        seed=config["seed"],
    shell:
        "(cat {input}; echo {params.seed}) > {output}"


def rankings(wildcards):
    checkpoints.discover.get(study=wildcards.study)
    return expand("<results>/studies/{{study}}/rankings/{m}.tsv", m=config["methods"])


rule draw:
    input:
        rankings,
    output:
        directory("<results>/studies/{study}/figures"),
    log:
        "<results>/logs/draw/{study}.log",
    shell:
        "mkdir {output}; cp {input} {output}"


rule write_report:
    input:
        rankings,
        "<results>/studies/{study}/figures",
    output:
        page="<results>/studies/{study}/report.html",
        summary="<results>/studies/{study}/summary.json",
    log:
        "<results>/logs/write_report/{study}.log",
    params:
        summary=lambda w: f'{{"name": "{w.study}", "answer": ["It holds."], "cautions": ["Few."]}}',
    shell:
        "cat {input[0]} > {output.page}; echo {params.summary:q} > {output.summary}"


rule write_index:
    input:
        summaries=expand("<results>/studies/{study}/summary.json", study=config["studies"]),
        cohorts=[],
    output:
        "<results>/index.html",
    log:
        "<results>/logs/write_index.log",
    shell:
        "cat {input} > {output}"
