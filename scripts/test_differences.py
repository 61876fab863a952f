from hubsieve.files import store
from hubsieve.rankings.limma import differential_expression
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, _ = stored.dataset(job.input)
    case = choose_case(data.classes, job.params.study.get("case"))
    store.write_tsv(differential_expression(data, case), job.output.table)
