import pytest

from hubsieve.messages import InputError
from hubsieve.workflow.configuration import SCHEMA, resolve, schema_text
from hubsieve.workflow.input_files import InputFiles
from hubsieve.workflow.plan import StudyPlan

LOCAL = {"source": "local", "expression": "m.tsv", "scale": "log2"}


def config(cohort=LOCAL, name="s", **study):
    return {"cohorts": {"A": cohort}, "studies": {name: {"cohorts": ["A"], "label": "x", **study}}}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (config(outcome="OS"), "either `label` or `discover` or `outcome`"),
        (config(label=None, outcome="os"), "give the cohort A a `survival` table"),
        (config(signatures={"mine": {"weights": 1}}), "signatures.mine: unknown key 'weights'"),
        ({**config(), "sede": 1}, "top level: unknown key 'sede'. Did you mean 'seed'"),
        (config(network={"treshold": 1}), "studies.s.network: unknown key 'treshold'"),
        (config({**LOCAL, "project": "X"}), "cohorts.A: unknown key 'project'"),
        (config({"source": "local", "expression": "m"}), "cohorts.A: 'scale' is a required"),
        (config({"source": "geo"}), "either `accession` or `file`"),
        (config(network={"threshold": 7}), "threshold: 7 is greater"),
        (config(cohorts=["B"]), "no cohort is named B"),
        (config(validate=["A"]), "not independent"),
        (config(discover=True), "either `label` or `discover`"),
        (config(survival={"cohorts": ["A"]}), "a `survival` table"),
        (
            config({"source": "xena", "project": "LAML", "dataset": "htseq_counts"}),
            "use star_counts",
        ),
        *(
            (config(name=name), "will not do")
            for name in ("../up", "..", "a/b", "a b", "$(x)", "a\n", "")
        ),
    ],
)
def test_faults_name_their_place(given, message):
    with pytest.raises(InputError, match=message):
        resolve(given)


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"methods": ["limmma"]}, "studies.s.methods: no method is named limmma"),
        ({"signatures": {"Panel": ["TP53"]}}, "uses the name Panel itself"),
        ({"signatures": {"mine": "gone.tsv"}}, "gone.tsv does not exist"),
    ],
)
def test_a_plan_refuses_what_it_cannot_run(study, message):
    with pytest.raises(InputError, match=message):
        StudyPlan(resolve(config(**study)), "s")


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"cohorts\.A: the expression file m\.tsv does not exist"):
        InputFiles(resolve(config())).check()


def test_a_users_config_stands_alone_but_a_setting_adjusts_the_example():
    assert list(resolve(config()).cohorts) == ["A"]
    assert resolve(config()).references.plain() == {"gene_sets": {}}
    assert resolve({"seed": 7}).seed == 7
    assert "SIM_A" in resolve({"seed": 7}).cohorts


def test_one_xena_line_brings_the_references():
    settings = resolve(config({"source": "Xena", "project": "tcga-kirc"})).plain()
    assert settings["cohorts"]["A"]["project"] == "KIRC"
    assert set(settings["references"]) == {"ppi", "gene_sets", "symbols"}
    assert settings["studies"]["s"]["survival"]["cohorts"] == ["A"]


def test_yamls_guesses_at_types_are_undone():
    study = resolve(config(cohorts="A", case=1, where={"smoker": True, "stage": 2})).studies["s"]
    assert (study.case, study.where) == ("1", {"smoker": ["yes", "true"], "stage": ["2"]})


def test_the_published_schema_is_that_of_the_settings():
    assert SCHEMA.read_text() == schema_text()
