from pathlib import Path

from hubsieve.files import store
from hubsieve.signatures.learning import learn_step
from hubsieve.signatures.lesson import Material
from hubsieve.signatures.registry import BY_RULE, Step
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_proteins import protein_chain

with running(globals()) as job:
    settings, folder = job.params.study.settings, Path(job.output.notes).parents[1]
    material = Material(
        lambda: stored.dataset(job.input),
        settings,
        stored.by_name(job.input.rankings, store.read_tsv),
        stored.by_name(job.input.signatures, store.read_genes),
        stored.own_lists(job.input),
        protein_chain(job, settings.ppi),
        job.params.seed,
        job.threads,
        with_tables=True,
    )
    for variant in job.params.variants:
        lesson = learn_step(Step(BY_RULE[job.params.kind], variant), material)
        for name, genes in lesson.signatures.items():
            store.write_genes(genes, folder / f"signatures/{name}.tsv")
        for name, table in lesson.tables.items():
            store.write_tsv(table, folder / f"{name}.tsv")
