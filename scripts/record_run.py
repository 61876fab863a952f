from hubsieve.files import store
from hubsieve.workflow.job import running
from hubsieve.workflow.provenance import versions_found

with running(globals()) as job:
    inputs = {
        entry["role"]: entry for path in job.input for entry in store.read_json(path)["inputs"]
    }
    record = {"config": job.params.config, "versions": versions_found(job.params.versions)}
    store.write_json(record | {"inputs": list(inputs.values())}, job.output.record)
