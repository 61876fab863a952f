"""All the tables of a series. One cohort's matrix is in memory at a time, and is read once."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from hubsieve.files.store import stack
from hubsieve.models.model import Model
from hubsieve.series import effects, recurrence, roster, transfer
from hubsieve.series.member import Member
from hubsieve.series.modules import module_families
from hubsieve.series.shared_patients import shared_patients, sketch_genes
from hubsieve.studies.dataset import Dataset

NOT_COMPARABLE = "Its classes were discovered in it, and mean nothing in another cohort."


def series_tables(
    members: Sequence[Member],
    unanswered: Mapping[str, str],
    read_model: Callable[[Member], Model],
    read_values: Callable[[Member], Dataset],
    discovered: bool = False,
) -> dict[str, pd.DataFrame]:
    """`unanswered` gives the other cohorts' reasons. The values still hold their batches."""
    if discovered or not members:
        apart = {member.cohort: NOT_COMPARABLE for member in members}
        genes = pd.DataFrame(columns=effects.EFFECT_COLUMNS)
        carried = pd.DataFrame(columns=transfer.COLUMNS)
    else:
        apart, genes, carried = _compare(members, read_model, read_values)
    gene_sets, modules = recurrence.gene_set_table(members), module_families(members)
    if discovered:  # No module was tested against classes that came from the same values.
        modules[["effect", "fdr"]] = float("nan")
    held_out = [{"cohort": member.cohort, **member.held_out} for member in members]
    return {
        "cohorts": roster.cohort_table(members, apart, unanswered),
        "genes": genes,
        "pooled": effects.pooled_genes(genes[~genes["cohort"].isin(apart)]),
        "held_out": stack([] if discovered else [pd.DataFrame(held_out)], ["cohort"]),
        "transfer": carried,
        "hubs": recurrence.hub_table(members),
        "modules": modules,
        "gene_sets": gene_sets,
        "gene_set_tally": recurrence.gene_set_tally(gene_sets[~gene_sets["cohort"].isin(apart)]),
    }


def _compare(
    members: Sequence[Member],
    read_model: Callable[[Member], Model],
    read_values: Callable[[Member], Dataset],
) -> tuple[dict[str, str], pd.DataFrame, pd.DataFrame]:
    """Why some cohorts are not pooled, every cohort's effects, and the carried models."""
    weights = pd.DataFrame({m.cohort: transfer.gene_weights(m, read_model(m)) for m in members})
    sketched, sketches, scores, found = sketch_genes(members), {}, {}, []
    for member in members:
        data = read_values(member)
        if member.classes:
            own = effects.class_effects(member.tests, data, member.case)
        else:
            own = effects.hazard_effects(member.tests, data)
        found.append(own.assign(cohort=member.cohort)[effects.EFFECT_COLUMNS])
        scores[member.cohort] = transfer.model_scores(weights, data)
        genes = sketched.intersection(data.genes)
        sketches[member.cohort] = pd.DataFrame(data.rows(genes), genes)
    shared = shared_patients(members, sketches)
    carried = transfer.transfer_table(members, weights, scores, shared)
    return roster.reasons_apart(members, shared), stack(found), carried
