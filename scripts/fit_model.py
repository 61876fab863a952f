from dataclasses import replace

import pandas as pd

from hubsieve.evidence.baselines import balanced_weights
from hubsieve.files import store
from hubsieve.models.file import StoredModel, model_text
from hubsieve.models.trust import learn_trust
from hubsieve.models.whole import fit_portable
from hubsieve.studies.scaling import Scaling
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    scaling = Scaling.from_dict(store.read_json(job.input.preparation)["scaling"])
    signatures = stored.by_name(job.input.signatures, store.read_genes)
    data = stored.dataset(job.input)
    portable = fit_portable(data, scaling, signatures, stored.recipe(job))
    if job.input.scores:
        held_out = pd.concat(
            (store.read_frame(path).loc["panel"] for path in job.input.scores), axis=1
        )
        scores, weights = held_out[data.design.samples].to_numpy(), balanced_weights(data.design)
        portable = replace(portable, trust=learn_trust(scores, data.codes, weights))
    model = StoredModel(job.wildcards.study, job.params.simulated, portable)
    store.write_text(model_text(model), job.output.model)
