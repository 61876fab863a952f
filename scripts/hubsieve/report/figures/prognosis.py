"""The figures of a study of survival, with their captions."""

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

CAPTIONS = {
    "prognosis_concordance": "Harrell's C with 95% intervals: how often a model gives the higher "
    "risk to the patient whose event comes first. Chance is 0.5. Crosses show C on the patients "
    "that the model was fitted to, which flatters it. Brackets count the genes used.",
    "prognosis_gains": "Differences in C between two models on the same patients, with 95% "
    "intervals. An interval that spans 0 shows no gain.",
    "prognosis_random_sets": "Held-out C of each signature (diamond) and of random gene sets of "
    "its size (dots), weighted on the same training patients. p is the share of sets that do as "
    "well.",
    "prognosis_risk_groups": "Kaplan-Meier curves of patients whom the model had not seen, with "
    "95% bands and numbers at risk. Groups are cut at the training patients' median risk; on "
    "another platform, at the cohort's own. HR compares the two curves.",
    "prognosis_roc": "How well held-out risks tell patients with an event by each time from those "
    "without, weighted for censoring. The key gives each area under the curve.",
    "prognosis_calibration": "Held-out predictions against Kaplan-Meier estimates, with 95% "
    "intervals, for patients binned by prediction. Points on the diagonal came true. A lower "
    "Brier score is better; the title gives it for a guess that is the same for all.",
    "prognosis_multivariable": "One Cox model of the held-out gene score, per standard deviation, "
    "and the covariates, per unit or against their reference level, with 95% intervals. † marks "
    "a ratio that changes with time (p < 0.05).",
    "prognosis_cohorts": "The hazard ratio per standard deviation of each score in each cohort, "
    "with 95% intervals. The common effect sums up these cohorts. The random-effects interval "
    "allows for cohorts that differ, and is wide when they are few.",
    "prognosis_nomogram": "The model fitted to all patients. Read each value's points from the top "
    "scale, add them, and read down from the total. The gene risk is a column of the model's "
    "predictions. It holds for the study's platform only, and is not for clinical use.",
    "prognosis_genes": "The genes most strongly tied to the outcome, adjusted for the covariates, "
    "with 95% intervals. Filled dots pass a 5% false discovery rate. † marks a ratio that changes "
    "with time (p < 0.05). The best of many ratios overstate their true size.",
}
