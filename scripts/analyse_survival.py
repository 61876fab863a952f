from hubsieve.evidence.patients import candidate_samples, followed_patients, patient_values
from hubsieve.evidence.survival import analyse
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    study, settings = store.read_samples(job.input.study_samples), job.params.study["survival"]
    samples = candidate_samples(study, stored.by_cohort(job, "samples", store.read_samples))
    patients = followed_patients(
        samples, stored.by_cohort(job, "follow_up", store.read_tsv), settings
    )
    expression = patient_values(stored.by_cohort(job, "expression", store.read_frame), patients)
    signatures = stored.by_name(job.input.signatures, store.read_genes)
    classes = sorted(set(study["label"]))
    found = analyse(patients, expression, signatures, classes, settings, job.params.seed)
    for name, table in vars(found).items():
        store.write_tsv(table, job.output[name])
    store.write_tsv(patients[["sample", "patient", "cohort", "time", "event"]], job.output.patients)
