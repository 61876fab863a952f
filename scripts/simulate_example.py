from hubsieve.example import simulation
from hubsieve.files import store
from hubsieve.workflow.input_files import EXAMPLE_COHORTS
from hubsieve.workflow.job import running

with running(globals()) as job:
    for seed, name in enumerate(EXAMPLE_COHORTS):
        for kind, table in vars(simulation.simulate_cohort(name, seed)).items():
            keyed = table if "patient" in table else table.rename_axis("gene").reset_index()
            store.write_tsv(keyed, job.output[f"{name}_{kind}"])
    store.write_tsv(simulation.simulate_interactions(), job.output.interactions)
    sets = simulation.simulate_gene_sets()
    lines = ("\t".join([term, "simulated", *genes]) + "\n" for term, genes in sets.items())
    store.write_text("".join(lines), job.output.gene_sets)
