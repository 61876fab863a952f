from pathlib import Path

from hubsieve.evidence.independent import independent_samples
from hubsieve.evidence.validation import validate
from hubsieve.files import store
from hubsieve.models.file import parse_model
from hubsieve.studies.selection import taken
from hubsieve.workflow.job import running

with running(globals()) as job:
    settings, study = job.params.study.settings, store.read_samples(job.input.study_samples)
    portable = parse_model(Path(job.input.model).read_bytes(), job.input.model).portable
    uncorrected, scores, predictions = store.read_frame(job.input.uncorrected), [], []
    for matrix, table in zip(job.input.expression, job.input.samples, strict=True):
        expression, listed = store.read_frame(matrix), store.read_samples(table)
        samples = taken(independent_samples(expression, listed, study, uncorrected, settings))
        if len(samples):
            scored, predicted = validate(portable, expression, samples, settings)
            scores.append(scored)
            predictions.append(predicted)
    store.write_tsv(store.stack(scores, ["cohort", "signature"]), job.output.accuracy)
    store.write_tsv(store.stack(predictions, ["cohort", "sample"]), job.output.predictions)
