from hubsieve.evidence.counts import count_table
from hubsieve.files import store
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data = stored.dataset(job.input)
    case = choose_case(data.classes, job.params.study.settings.case)
    store.write_tsv(count_table(data, case, job.threads), job.output.table)
