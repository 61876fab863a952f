from pathlib import Path

from hubsieve.evidence.enrichment import enrich
from hubsieve.files import store
from hubsieve.signatures.over_representation import Collection
from hubsieve.studies.association import OVERALL
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    tests = store.read_tsv(job.input.effects).set_index("gene")
    change = tests["z" if job.params.study.settings.outcome else "log2_fold_change"]
    memberships = stored.by_name(job.input.collections, store.read_frame)
    collections = {name: Collection(table, change.index) for name, table in memberships.items()}
    set_tests = store.read_frame(job.input.set_tests)
    overall, ease = (
        set_tests[set_tests["contrast"] == OVERALL],
        job.params.study.settings.enrichment.ease,
    )
    for place, path in enumerate(job.input.signatures):
        between = None if Path(path).stem in job.params.own else overall
        for part, table in enrich(
            store.read_genes(path), change, collections, between, ease
        ).items():
            store.write_tsv(table, job.output[part][place])
