from hubsieve.evidence.survival.analysis import Findings, analyse
from hubsieve.evidence.survival.patients import followed_patients, patient_values
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    study, settings = store.read_samples(job.input.study_samples), job.params.study.settings
    patients = followed_patients(
        study,
        stored.by_cohort(job, "samples", store.read_samples),
        stored.by_cohort(job, "follow_up", store.read_tsv),
        settings,
    )
    expression = patient_values(stored.by_cohort(job, "expression", store.read_frame), patients)
    findings = Findings.of(
        sorted(set(study["label"])),
        stored.by_name(job.input.signatures, store.read_genes),
        job.params.gene_by_gene,
        [store.read_frame(path) for path in job.input.scores],
    )
    found = analyse(patients, expression, findings, settings.survival, job.params.seed)
    shown = patients[
        ["sample", "patient", "cohort", "time", "event", "label", "batch", "cohort_sample"]
    ]
    stored.write_tables(vars(found) | {"patients": shown}, job.output)
