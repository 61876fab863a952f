"""The table that `hubsieve predict` writes: a call for each sample, and how far to trust it."""

from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing
from hubsieve.models.calls import call_classes
from hubsieve.models.file import StoredModel, parse_model
from hubsieve.models.portable import MIN_RANKED_GENES, Portable
from hubsieve.models.risks import MAIN_MODEL, call_risks

SURE = 0.8
NAMED_MISSING = 20
UNLIKE, UNCERTAIN, TOO_FEW = "unlike the training data", "too uncertain to call", "too few genes"


def load_model(path: Path) -> StoredModel:
    """From a study's folder, or from its model.json."""
    file = path / "model.json" if path.is_dir() else path
    if not file.is_file():
        raise InputError(
            f"There is no {file}. Give a study's folder, such as results/studies/lung. If it has "
            "no "
            "model, run the workflow again; a study without an answer gets none."
        )
    return parse_model(file.read_bytes(), file)


def predict_samples(portable: Portable, values: pd.DataFrame) -> pd.DataFrame:
    """`values` are log2, genes by samples."""
    if len(portable.profile.genes.intersection(values.index)) < min(
        MIN_RANKED_GENES, len(portable.profile.genes)
    ):
        raise InputError(
            "The samples have too few of the model's genes "
            f"({listing(portable.profile.genes, 3)}); "
            f"theirs are {listing(values.index, 3)}. Give all measured genes, by symbol or with an "
            "annotation."
        )
    if portable.model.risks:
        table, genes = call_risks(portable, values), portable.model.risks[MAIN_MODEL].genes
        doubts = {TOO_FEW: table["risk"].isna()}
    else:
        table, genes = _classes(portable, values), portable.model.classifiers["panel"].genes
        doubts = {TOO_FEW: table["predicted"] == "", UNCERTAIN: table["probability"] < SURE}
    flags = pd.DataFrame({UNLIKE: table.pop("unlike").eq(True), **doubts})
    table["flag"] = ["; ".join(flags.columns[row]) for row in flags.to_numpy()]
    missing, names = values.reindex(genes).isna().to_numpy(), np.array(genes)
    table["n_missing"] = missing.sum(axis=0)
    table["missing_genes"] = [
        ";".join(names[np.flatnonzero(own)[:NAMED_MISSING]]) for own in missing.T
    ]
    return table.rename_axis("sample").reset_index()


def _classes(portable: Portable, values: pd.DataFrame) -> pd.DataFrame:
    calls = call_classes(portable, values, ["panel"])["panel"]
    chances = calls.probabilities
    table = pd.DataFrame({"predicted": calls.predicted, "probability": chances.max(axis=1)})
    return table.join(calls.details).join(chances.add_prefix("probability_"))
