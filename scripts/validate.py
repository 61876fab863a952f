import pandas as pd

from hubsieve.evidence.validation import independent_samples, validate
from hubsieve.files import store
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, study = stored.dataset(job.input)
    uncorrected, settings = store.read_frame(job.input.uncorrected), job.params.study
    signatures = stored.by_name(job.input.signatures, store.read_genes)
    case, scores, predictions = choose_case(data.classes, settings.get("case")), [], []
    for matrix, table in zip(job.input.new_expression, job.input.new_samples, strict=True):
        expression = store.read_frame(matrix)
        samples = independent_samples(
            expression, store.read_samples(table), study, uncorrected, settings
        )
        scored, predicted = validate(data, signatures, expression, samples, case, job.params.seed)
        scores.append(pd.DataFrame(scored))
        predictions += predicted
    store.write_tsv(store.stack(scores, ["cohort", "signature"]), job.output.accuracy)
    store.write_tsv(store.stack(predictions, ["cohort", "sample"]), job.output.predictions)
