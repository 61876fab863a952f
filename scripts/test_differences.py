from hubsieve.evidence.differential import difference_tables
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data = stored.dataset(job.input)
    case = choose_case(data.classes, job.params.study.settings.case)
    stored.write_tables(difference_tables(data, case), job.output)
