from pathlib import Path

from hubsieve.downloads.record import origin
from hubsieve.files import store
from hubsieve.references.coverage import report_coverage
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.provenance import versions_found

with running(globals()) as job:
    measured = set.intersection(*(set(store.read_index(p)) for p in job.input.expression))
    for name, sets in stored.by_name(job.input.collections, store.read_frame).items():
        report_coverage(f"The collection {name}", sets["gene"].unique(), measured)
    for edges in map(store.read_frame, job.input.interactions):
        report_coverage("The protein network", {*edges["gene1"], *edges["gene2"]}, measured)
    paths = [Path(path).resolve() for path in job.input.files]
    inputs = [
        {"role": role, "file": path.name, **origin(path)}
        for role, path in zip(job.params.roles, paths, strict=True)
    ]
    versions = versions_found(job.params.versions)
    record = {"config": job.params.config, "versions": versions, "inputs": inputs}
    store.write_json(record, job.output.record)
