from hubsieve.files import store
from hubsieve.models.file import StoredModel, model_text
from hubsieve.models.whole import fit_portable
from hubsieve.studies.scaling import Scaling
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    scaling = Scaling.from_dict(store.read_json(job.input.preparation)["scaling"])
    signatures = stored.by_name(job.input.signatures, store.read_genes)
    portable = fit_portable(stored.dataset(job.input), scaling, signatures, job.params.recipe)
    model = StoredModel(job.wildcards.study, job.params.simulated, portable)
    store.write_text(model_text(model), job.output.model)
