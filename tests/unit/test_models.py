"""A model on new samples: on its own platform, on another, and from its file."""

import json

import numpy as np
import pandas as pd
import pytest

from hubsieve.evidence.validation import validate
from hubsieve.messages import InputError
from hubsieve.models.calls import call_classes
from hubsieve.models.file import StoredModel, model_text, parse_model
from hubsieve.models.whole import fit_portable
from support.data import recipe, study_settings
from support.studies import cohort, study

BIOLOGY = np.random.default_rng(0)
LEVELS, EFFECTS = BIOLOGY.uniform(4, 12, (600, 1)), BIOLOGY.normal(0, 1.2, (100, 1))


def patients(name, labels, shift=0.0):
    rng, labels = np.random.default_rng(ord(name)), np.array(list(labels))
    values = LEVELS + rng.normal(0, 0.6, (600, len(labels))) + shift
    values[:100] += EFFECTS * (labels == "b")
    return cohort(name, labels, values)


def on_another_platform(matrix):
    probes = np.random.default_rng(5).normal(0, 1, (600, 1))
    return (0.6 * (matrix + probes) + 3).drop("G0000")


@pytest.fixture(scope="module")
def trained():
    offsets = np.random.default_rng(1).normal(0, 1, (600, 1))
    found = study(patients("A", "ab" * 20), patients("B", "abb" * 10, offsets))
    genes = found.corrected.genes
    signatures = {
        "panel": ["G0000", *genes[np.abs(EFFECTS[:, 0]).argsort()[-4:]]],
        "hssg_top": list(genes[:40]),
    }
    portable = fit_portable(found.uncorrected, found.scaling, signatures, recipe())
    return parse_model(model_text(StoredModel("s", True, portable)).encode(), "m").portable, offsets


@pytest.mark.parametrize("batch", [0, 1])
def test_on_its_own_platform_the_stored_model_finds_the_batch_and_the_shift(trained, batch):
    portable, offsets = trained
    matrix, table = patients("N", "ab" * 15, batch * offsets)
    calls, shifted = (call_classes(portable, m, ["panel"])["panel"] for m in (matrix, matrix + 2))
    assert set(calls.details["model"]) == {"stored"}
    assert not calls.details["unlike"].any()
    for found in (calls, shifted):
        assert (found.predicted == table["kind"]).mean() > 0.9


@pytest.mark.parametrize("labels", ["ab" * 15, "a" * 30, "b"])
def test_any_mix_of_classes_is_called_rightly_on_another_platform(trained, labels):
    matrix, table = patients("N", labels)
    scores, predictions = validate(
        trained[0], on_another_platform(matrix), table, study_settings(label="kind")
    )
    assert set(predictions["model"]) == {"ranks"}
    assert scores["accuracy"].min() > 0.9
    assert scores["n_missing"].tolist() == [1, 1]


@pytest.mark.parametrize("change", [lambda matrix: matrix, on_another_platform])
def test_a_samples_call_does_not_depend_on_the_others(trained, change):
    matrix = change(patients("N", "aaabbb")[0])
    matrix.iloc[2, 1] = matrix.iloc[300:, 4] = np.nan
    together = call_classes(trained[0], matrix, ["panel"])["panel"]
    for sample in matrix:
        alone = call_classes(trained[0], matrix[[sample]], ["panel"])["panel"]
        pd.testing.assert_frame_equal(alone.scores, together.scores.loc[[sample]])
        pd.testing.assert_frame_equal(alone.details, together.details.loc[[sample]])


def test_labels_only_keep_the_score(trained, said):
    matrix, table = patients("N", "ab" * 10)
    settings = study_settings(label="kind")
    known, blind = (
        validate(trained[0], matrix, t, settings) for t in (table, table.assign(kind=""))
    )
    assert known[1]["predicted"].equals(blind[1]["predicted"])
    assert blind[0]["n_samples"].tolist() == [0, 0]
    assert "predicted but not scored" in said()


def test_a_sample_of_shuffled_genes_is_flagged(trained):
    matrix = patients("N", "ab")[0]
    matrix["NS0000"] = np.random.default_rng(0).permutation(matrix["NS0000"])
    for values in (matrix, matrix[100:]):
        details = call_classes(trained[0], values, ["panel"])["panel"].details
        assert details["unlike"].tolist() == [True, False]


def test_a_damaged_or_newer_file_is_refused(trained):
    text = model_text(StoredModel("s", True, trained[0]))
    assert parse_model(json.dumps(json.loads(text), indent=2).encode(), "m").study == "s"
    for damaged in (text[:-99], text.replace('"G0001"', '"G0002"'), "[]", "{}", "\xff"):
        with pytest.raises(InputError, match=r"m\.json is damaged"):
            parse_model(damaged.encode("latin-1"), "m.json")
    with pytest.raises(InputError, match=r"version 2.*Upgrade"):
        parse_model(text.replace('"format_version":1', '"format_version":2').encode(), "m.json")
