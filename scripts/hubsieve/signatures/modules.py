"""The co-expression modules that follow the outcome, and their hubs."""

import pandas as pd

from hubsieve.coexpression.eigengenes import eigengenes
from hubsieve.coexpression.modules import GENES, Modules, find_modules
from hubsieve.messages import describe, note
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.association import OVERALL, associate
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Classes

LEVEL = 0.05
LEADING = 3  # Or one for each class, if there are more.


def learn(material: Material, variant: str) -> Lesson:
    data, settings = material.data, material.settings.coexpression
    design = data.design
    found = find_modules(
        data.values[data.expressed],
        data.genes[data.expressed],
        design.patients,
        design.batches,
        settings.genes if settings else GENES,
        material.seed,
        material.threads,
    )
    modules = _against_outcome(found, data)
    most = max(LEADING, design.groups.max() + 1)
    leading = modules[modules["fdr"] < LEVEL].sort_values("p", kind="stable").head(most)["module"]
    if len(modules) and leading.empty:
        note("No co-expression module follows the outcome at a 5% false discovery rate.")
    describe(
        "Networks",
        f"For co-expression, each of the {len(found.genes):,} most variable expressed genes "
        "was joined to its nearest neighbours in their leading principal components, and the "
        "graph split by the Leiden algorithm (Traag et al. 2019). Modules that did not hold "
        "over resampled patients were dropped. Each module's eigengene was tested against the"
        " outcome under the design.",
    )
    members = found.genes.set_index("module").loc[leading]
    signatures = {
        "coexpression_modules": members["gene"].tolist(),
        "coexpression_hubs": members.loc[members["hub"], "gene"].tolist(),
    }
    tables = {
        "coexpression/found/genes": found.genes,
        "coexpression/found/modules": modules.assign(leading=modules["module"].isin(leading)),
        "coexpression/edges": found.edges,
        "coexpression/links": found.links,
    }
    return Lesson(signatures, tables)


def _against_outcome(found: Modules, data: Dataset) -> pd.DataFrame:
    """With effect, in standard deviations of the eigengene or as a log hazard ratio per one."""
    if found.modules.empty:
        return found.modules.assign(effect=0.0, p=0.0, fdr=0.0)
    scores = eigengenes(found.genes, data.values, data.genes).to_numpy()
    tests = associate(scores, data.design)[OVERALL]
    outcome = data.design.outcome
    if isinstance(outcome, Classes) and len(outcome.names) > 2:
        tests["effect"] = float("nan")  # Among several classes it has no direction.
    return found.modules.assign(
        effect=tests["effect"], p=tests["p"], fdr=false_discovery_rate(tests["p"])
    )
