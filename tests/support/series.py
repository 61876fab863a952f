"""Simulated series: the 33 TCGA projects on loopback, and studies' results made in memory."""

import io

import numpy as np
import pandas as pd

from hubsieve.evidence.differential import GeneTests
from hubsieve.files import store
from hubsieve.models.model import Model
from hubsieve.prognosis.genes import gene_tests
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.report.series.results import SeriesResults
from hubsieve.series.across import series_tables
from hubsieve.series.member import Member
from hubsieve.signatures.classifier import nearest_centroid
from hubsieve.studies.dataset import Dataset
from hubsieve.workflow.configuration import read_yaml
from support import services
from support.runs import ROOT

SHARED = [f"SHARED{n}" for n in range(12)]
OWN = [f"OWN{n}" for n in range(33)]
OTHERS = [f"OTHER{n}" for n in range(355)]
GENES = [*SHARED, *OWN, *OTHERS]
RISK_FIGURES = {"c_index": 0.66, "low": 0.55, "high": 0.75, "clinical": 0.6}
RISK_FIGURES |= {"genes_and_clinical": 0.7, "gain_low": 0.01, "gain": 0.1}
CLASS_FIGURES = {"balanced_accuracy": 0.9, "chance": 0.5, "auc": 0.91}
CLASS_FIGURES |= {"balanced_accuracy_low": 0.8, "balanced_accuracy_high": 0.95}


def tcga_files():
    """A project's 24 patients give enough deaths only if all die. Those with few keep their few."""
    files = services.references() | services.every_project()
    for project in set(services.PROJECTS) - set(services.FEW_DEATHS):
        path = f"/xena_tcga/download/survival/{project}_survival.txt"
        files[path] = services.tsv(pd.read_csv(io.BytesIO(files[path]), sep="\t").assign(OS=1))
    return files


def pancancer(server, **each):
    """The shipped config, with fewer methods, and with other cohorts for the series named."""
    config = read_yaml(ROOT / "config/pancancer.yaml") | {"services": server.services}
    for name, study in config["studies"].items():
        study |= {"methods": ["fisher"], "held_out": {"folds": 2, "repeats": 1}}
        study |= {"ppi": {"top": 60}, "each": each.get(name, study["each"])}
    projects = services.PROJECTS if not each else sorted(set().union(*each.values()))
    cohorts = {name: {"source": "xena", "project": name, "simulated": True} for name in projects}
    return config | {"cohorts": cohorts}


def simulated_member(cohort, number, labels=None, patients=60):
    """A study's results, values and model. It is one of survival unless `labels` name two classes.

    SHARED genes raise the outcome in every cohort, and one of OWN does so in this cohort alone.
    """
    rng = np.random.default_rng(number)
    driver = rng.normal(size=patients)
    table = pd.DataFrame({"patient": [f"P{n}" for n in range(patients)], "batch": cohort})
    if labels:
        table["label"] = np.where(driver > 0, labels[1], labels[0])
        driver = 2.0 * (driver > 0)
    else:
        table["time"] = rng.exponential(np.exp(-1.5 * driver))
        table["event"] = 1 * (rng.random(patients) < 0.8)
    values = pd.DataFrame(rng.normal(7, 1, (len(GENES), patients)), GENES).add_prefix("S")
    values.loc[[*SHARED, OWN[number]]] += driver
    data = Dataset.of(values, table)
    tests, model = _class_results(data, labels[1]) if labels else _risk_results(data)
    groups = [SHARED, OWN, rng.choice(OTHERS, 12, replace=False)]
    member = Member(
        cohort,
        data.design,
        data.genes,
        labels[1] if labels else "",
        tests,
        CLASS_FIGURES if labels else RISK_FIGURES,
        {"stable_hubs": [*SHARED[:3], OWN[number]], "coexpression_hubs": SHARED[number % 4 :]},
        *modules_of(groups),
        {"hallmark": _gene_sets(rng)},
    )
    return member, data, model


def modules_of(groups):
    """The tables of modules and of their genes, in a network of all GENES."""
    numbers = {gene: n for n, genes in enumerate(groups, start=1) for gene in genes}
    modules = pd.DataFrame({"module": range(1, len(groups) + 1), "n_genes": map(len, groups)})
    modules["name"] = [f"a simulated process with a very long name, {own[0]}" for own in groups]
    modules = modules.assign(effect=1.0, fdr=0.01 * modules["module"] ** 3, hubs="")
    return modules, pd.DataFrame({"gene": GENES, "module": [numbers.get(g, 0) for g in GENES]})


def tables_of(studies, unanswered=None, discovered=False):
    found = {member.cohort: (data, model) for member, data, model in studies}
    return series_tables(
        [member for member, _, _ in studies],
        unanswered or {},
        lambda member: found[member.cohort][1],
        lambda member: found[member.cohort][0],
        discovered,
    )


def results_of(folder, studies, unanswered=None, discovered=False):
    """Through the files, as the report's job gets them."""
    tables = tables_of(studies, unanswered, discovered)
    tables["notes"] = pd.DataFrame(columns=["level", "text"])
    for name, table in tables.items():
        store.write_tsv(table, folder / f"{name}.tsv")
    outcome = None if studies and studies[0][0].classes else "OS"
    summary = {"simulated": True, "outcome": outcome, "discovered": discovered, "cautions": []}
    summaries = [
        summary | {"name": f"s_{cohort}", "cohorts": [cohort], "answer": [f"{cohort} says so."]}
        for cohort in tables["cohorts"]["cohort"]
    ]
    return SeriesResults(folder, [str(folder / f"{name}.tsv") for name in tables], summaries)


def _class_results(data, case):
    tests = GeneTests(data).of_class(case)
    genes = tests.nsmallest(5, "p")["gene"].tolist()
    panel = nearest_centroid(genes, data.classes, data.rows(genes), data.codes)
    return tests, Model(pd.DataFrame(), {"panel": panel}, {})


def _risk_results(data):
    tests = gene_tests(data.values, data.genes, data.design)
    level, none = np.full(len(tests), 7.0), np.empty(0)
    genes = (tests["gene"].tolist(), level - 3, level + 3, level, tests["z"].to_numpy() ** 3)
    risk = RiskModel(*genes, [], none, none, np.ones(3), 0, 1)
    return tests, Model(pd.DataFrame(), {}, {"genes": risk})


def _gene_sets(rng):
    scores = rng.normal(np.linspace(-2, 2, 50))
    terms = [f"HALLMARK_A_SIMULATED_SET_WITH_A_VERY_LONG_NAME_{n}" for n in range(50)]
    rates = np.where(np.abs(scores) > 2, 0.01, 0.5)
    return pd.DataFrame({"term": terms, "nes": scores, "p": rates, "fdr": rates})
