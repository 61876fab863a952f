from hubsieve.files import store
from hubsieve.workflow.job import running

with running(globals()) as job:
    inputs = {
        entry["role"]: entry for path in job.input for entry in store.read_json(path)["inputs"]
    }
    record = {"config": job.params.config, "versions": job.params.versions}
    store.write_json(record | {"inputs": list(inputs.values())}, job.output.record)
