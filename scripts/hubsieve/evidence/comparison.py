"""All comparisons between a study's rankings and signatures, as tables by name."""

from collections.abc import Mapping, Sequence

import pandas as pd

from hubsieve.evidence.accuracy import pool_folds, sample_predictions, score_predictions
from hubsieve.evidence.hierarchy import cluster_hierarchically
from hubsieve.evidence.overlap import hub_overlap, overlap_with_hssg
from hubsieve.evidence.predictions import Learned, predict_all
from hubsieve.studies.dataset import Dataset


def compare(
    data: Dataset,
    samples: pd.DataFrame,
    learned: Learned,
    fold_predictions: Sequence[pd.DataFrame],
    case: str,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    protocols = {"held_out": pool_folds(fold_predictions)} if fold_predictions else {}
    own = predict_all(data, data, learned, seed, threads)
    protocols["in_sample"] = own.set_axis(samples.index, axis=1)
    scores = _by_protocol(
        {name: score_predictions(p, samples, data.classes, case) for name, p in protocols.items()}
    )
    predictions = _by_protocol(
        {name: sample_predictions(p, samples, data.classes) for name, p in protocols.items()}
    )
    on_curve = scores["size"].str.isdigit()
    best = scores.query("protocol == 'in_sample' and size == 'best'").set_index("method")["n_genes"]
    lists = {
        m: learned.rankings[m]["gene"].head(n).tolist() for m, n in best.items() if m != "random"
    }
    hierarchical, heatmaps = cluster_hierarchically(
        data, samples.index, {**lists, **learned.signatures}, seed
    )
    return {
        "accuracy": scores[~on_curve],
        "curves": scores[on_curve].drop(columns="size"),
        "predictions": predictions,
        "disagreements": _disagreements(predictions, next(iter(protocols))),
        "overlap": overlap_with_hssg(learned, best.to_dict()),
        "hub_overlap": hub_overlap(learned.signatures),
        "hierarchical": hierarchical,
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
