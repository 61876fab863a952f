from hubsieve.files import store
from hubsieve.signatures.panel import fit_panel
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, _ = stored.dataset(job.input)
    panel = fit_panel(data, job.params.study["panel"], job.params.seed)
    store.write_genes(panel.genes, job.output.signature)
    store.write_tsv(panel.to_table(), job.output.classifier)
