"""All comparisons between a study's rankings and signatures, as tables by name."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from hubsieve.evidence import accuracy
from hubsieve.evidence.baselines import baselines
from hubsieve.evidence.half_split import COLUMNS as HALF_SPLIT_COLUMNS
from hubsieve.evidence.half_split import half_split
from hubsieve.evidence.hierarchy import cluster_hierarchically
from hubsieve.evidence.overlap import hub_overlap, overlap_with_hssg
from hubsieve.evidence.predictions import predict_all
from hubsieve.messages import describe
from hubsieve.models.fit import fit_model
from hubsieve.signatures.learning import Learned
from hubsieve.signatures.registry import Recipe
from hubsieve.studies.batches import without_batches
from hubsieve.studies.dataset import Dataset


def compare(
    uncorrected: Dataset,
    learned: Learned,
    folds: Sequence[pd.DataFrame],
    case: str,
    recipe: Recipe,
    threads: int,
) -> dict[str, pd.DataFrame]:
    """`folds` are each fold's predictions. Discovered classes have none: nothing can test them."""
    (data, offsets), design, seed = without_batches(uncorrected), uncorrected.design, recipe.seed
    model = fit_model(data, offsets, learned.signatures, recipe)
    protocols = {"held_out": accuracy.pool_folds(folds)} if folds else {}
    protocols["in_sample"] = predict_all(data, uncorrected, learned, model, seed, threads)
    inflation = {"held_out": accuracy.HELD_OUT_INFLATION, "in_sample": 1}
    scores = _by_protocol(
        {
            name: accuracy.with_intervals(
                accuracy.score_predictions(predicted, design, case), design, inflation[name]
            )
            for name, predicted in protocols.items()
        }
    )
    predictions = _by_protocol(
        {name: accuracy.sample_predictions(p, design) for name, p in protocols.items()}
    )
    on_curve = scores["size"].str.isdigit()
    best = scores.query("protocol == 'in_sample' and size == 'best'").set_index("method")["n_genes"]
    lists = {
        m: learned.rankings[m]["gene"].head(n).tolist() for m, n in best.items() if m != "random"
    }
    hierarchical, heatmaps = cluster_hierarchically(data, {**lists, **learned.signatures})
    hierarchical["p"] = np.array(
        [accuracy.separation_p(folds, design, method) for method in hierarchical["method"]]
    )
    if folds:
        describe(
            "Prediction",
            f"Held-out figures come from {len(folds)} folds, stratified by class and batch and "
            "grouped by patient; batch offsets, rankings, signatures and classifiers were learned"
            " on each training part alone. Rankings and hub lists classify by the nearest k-means"
            " centroid. Balanced accuracy weighs the classes equally within each batch. Intervals"
            " are Wilson's, counting patients, and widened for the correlation between folds.",
        )
    halves = half_split(uncorrected, seed) if folds else pd.DataFrame(columns=HALF_SPLIT_COLUMNS)
    return {
        "accuracy": scores[~on_curve] if folds else scores[~on_curve].assign(labels="discovered"),
        "baselines": pd.DataFrame([vars(baselines(design))]),
        "curves": scores[on_curve].drop(columns="size"),
        "predictions": predictions,
        "disagreements": _disagreements(predictions, next(iter(protocols))),
        "overlap": overlap_with_hssg(learned, best.to_dict()),
        "hub_overlap": hub_overlap(learned.signatures),
        "hierarchical": hierarchical,
        "half_split": halves,
        "heatmaps": heatmaps,
    }


def _by_protocol(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    table = pd.concat([t.assign(protocol=name) for name, t in tables.items()], ignore_index=True)
    table.insert(3, "protocol", table.pop("protocol"))
    return table


def _disagreements(predictions: pd.DataFrame, protocol: str) -> pd.DataFrame:
    """The samples that the panel puts in another class, and how many signatures do."""
    own = predictions[predictions["protocol"] == protocol]
    wrong = own[own["predicted"] != own["label"]]
    table = wrong[wrong["signature"] == "panel"].drop(columns="signature")
    table = table.assign(
        signatures_against=table["sample"].map(wrong["sample"].value_counts()),
        signatures=own["signature"].nunique(),
    )
    return table.sort_values(["signatures_against", "sample"], ascending=[False, True])
