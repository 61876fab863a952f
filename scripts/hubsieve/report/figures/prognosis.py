"""The figures of a study of survival."""

from collections.abc import Callable

from hubsieve.report.figures import nomogram, risk_curves, risk_forests
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

FIGURES: dict[str, Callable[[Results], Drawing | None]] = {
    "prognosis_concordance": risk_forests.concordance,
    "prognosis_gains": risk_forests.gains,
    "prognosis_random_sets": risk_forests.random_sets,
    "prognosis_risk_groups": risk_curves.risk_groups,
    "prognosis_roc": risk_curves.roc,
    "prognosis_calibration": risk_curves.calibration,
    "prognosis_multivariable": risk_forests.multivariable,
    "prognosis_cohorts": risk_forests.cohorts,
    "prognosis_nomogram": nomogram.nomogram,
    "prognosis_genes": risk_forests.genes,
}
