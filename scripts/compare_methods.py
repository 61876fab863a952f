from hubsieve.evidence.calls import confusion_table, roc_table
from hubsieve.evidence.comparison import compare
from hubsieve.evidence.stability import gene_stability, method_stability
from hubsieve.files import store
from hubsieve.signatures.learning import Learned
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data = stored.dataset(job.input)
    learned = Learned(
        stored.by_name(job.input.rankings, store.read_tsv),
        stored.by_name(job.input.signatures, store.read_genes),
    )
    folds = [store.read_frame(path) for path in job.input.predictions]
    case = choose_case(data.classes, job.params.study.settings.case)
    tables = compare(data, learned, folds, case, stored.recipe(job), job.threads)
    chosen = [store.read_tsv(path) for path in job.input.chosen]
    tables |= {"stability": method_stability(chosen), "gene_stability": gene_stability(chosen)}
    scores = [store.read_frame(path) for path in job.input.scores]
    tables["roc"] = roc_table(scores, data.design, job.params.curved, case)
    tables["confusion"] = confusion_table(tables["predictions"], data.classes)
    stored.write_tables(tables, job.output)
