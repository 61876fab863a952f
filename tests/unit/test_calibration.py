"""A few seeded draws of `make calibrate`: enough to show a level that is badly broken."""

import pytest

from benchmarks.calibration.check import Check
from benchmarks.calibration.topics import TOPICS

QUICK = {
    ("genes", "batches of 86:14 and 14:86"): 8,
    ("genes", "four samples a patient"): 8,
    ("genes", "10 pairs, 40 singles"): 8,
    ("accuracy", "unnamed repeats"): 4,
    ("accuracy", "vital status as the label"): 4,
    ("prognosis", "150 patients"): 8,
    ("modules", "four samples a patient"): 12,
}


def first_check(topic, design):
    return next(check for check in TOPICS[topic] if check.design == design)


@pytest.mark.parametrize(("topic", "design"), QUICK)
def test_levels_hold_on_simulated_values(topic, design):
    table = first_check(topic, design).run("simulated", QUICK[topic, design], 1)
    assert table["holds"].all(), table
    assert table["power"].max() > 0.5


@pytest.mark.usefixtures("real")
@pytest.mark.parametrize(("design", "draws"), [("8 against 100", 20), ("3 against 3", 60)])
def test_levels_hold_on_real_tumours_with_a_small_class(design, draws):
    table = first_check("genes", design).run("real", draws, 1)
    assert table["holds"].all(), table


def test_a_broken_level_is_caught():
    liberal = Check("any", lambda source, planted, rng: {"p": rng.random() < 0.3}, 60)
    assert not liberal.run("simulated", liberal.draws, 1)["holds"].item()
