"""Read a job's protein network and GO processes."""

from typing import Any

import pandas as pd

from hubsieve.files import store
from hubsieve.signatures.over_representation import Collection
from hubsieve.signatures.protein_hubs import ProteinChain


def protein_chain(job: Any, background: pd.Index) -> ProteinChain:
    processes = None
    if job.input.processes:
        processes = Collection(store.read_frame(job.input.processes[0]), background)
    interactions = store.read_frame(job.input.interactions[0])
    return ProteinChain(interactions, processes, job.params.study["ppi"])
