from hubsieve.evidence.comparison import compare
from hubsieve.evidence.half_split import half_split
from hubsieve.evidence.predictions import Learned
from hubsieve.evidence.stability import gene_stability, method_stability
from hubsieve.files import store
from hubsieve.signatures.classifier import Classifier
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.selection import choose_case
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, samples = stored.dataset(job.input)
    learned = Learned(
        stored.by_name(job.input.rankings, store.read_tsv),
        stored.by_name(job.input.signatures, store.read_genes),
        Classifier.from_table(store.read_tsv(job.input.classifier)),
    )
    folds = [store.read_frame(path) for path in job.input.predictions]
    case, seed = choose_case(data.classes, job.params.study.get("case")), job.params.seed
    tables = compare(data, samples, learned, folds, case, seed, job.threads)
    store.write_frame(tables.pop("heatmaps"), job.output.heatmaps)
    data = Dataset.of(store.read_frame(job.input.uncorrected), samples)
    tables["half_split"] = half_split(data, samples, seed)
    if "label" not in job.params.study:
        # These classes were made from the same values: no p-value or second half can test them.
        tables["half_split"] = tables["half_split"][:0]
        tables["hierarchical"]["p"] = None
        tables["accuracy"] = tables["accuracy"].assign(labels="discovered")
    chosen = [store.read_tsv(path) for path in job.input.chosen]
    tables |= {"stability": method_stability(chosen), "gene_stability": gene_stability(chosen)}
    for name, table in tables.items():
        store.write_tsv(table, job.output[name])
