"""Read a job's protein network and GO processes."""

from typing import Any

from hubsieve.files import store
from hubsieve.settings.steps import ProteinSettings
from hubsieve.signatures.over_representation import Collection
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.workflow.stored import expressed_genes


def protein_chain(job: Any, settings: ProteinSettings) -> ProteinChain | None:
    """From the inputs `interactions`, `processes` and `genes`."""
    if not job.input.get("interactions"):
        return None
    processes = None
    if job.input.processes:
        background = expressed_genes(job.input.genes)
        processes = Collection(store.read_frame(job.input.processes), background)
    return ProteinChain(store.read_frame(job.input.interactions), processes, settings)
