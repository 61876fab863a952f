import numpy as np
import pandas as pd
import pytest

from hubsieve.messages import InputError
from hubsieve.studies.assembly import assemble, assemble_layer
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import Dataset
from support.data import frame, oracle, study_settings


def cohort(name, labels="aaaabbbb", **fields):
    matrix = frame(np.random.default_rng(ord(name)).normal(8, 1, (300, len(labels)))).add_prefix(
        name
    )
    ids = matrix.columns
    columns = {
        "sample": ids,
        "patient": ids,
        "cohort": name,
        "tissue": "tumor",
        "kind": list(labels),
    }
    return matrix, pd.DataFrame(columns | fields, ids)


def study(*cohorts, **settings):
    matrices, tables = ({c[1]["cohort"].iloc[0]: c[part] for c in cohorts} for part in (0, 1))
    return assemble(matrices, tables, study_settings(**{"label": "kind", **settings}))


def test_batch_correction_matches_limma():
    found = corrected(Dataset.of(oracle("values"), oracle("samples"))).values
    np.testing.assert_allclose(found, oracle("batch_removed"), atol=1e-11)


def test_the_cohort_is_the_batch_unless_it_is_the_label():
    assert set(study(cohort("A"), cohort("B")).samples["batch"]) == {"A", "B"}
    by_cohort = study(cohort("A"), cohort("B"), label="cohort")
    assert by_cohort.expression.equals(by_cohort.uncorrected)


def test_labels_are_blind_to_case_and_spaces_and_gaps_are_listed():
    found = study(cohort("A", ["Yes", "yes ", "Yes", "no", " NO", "no", "NA", "rare"]))
    assert found.samples["label"].tolist() == ["Yes"] * 3 + ["no"] * 3
    assert found.left_out["reason"].tolist() == ["no kind", "class too small"]


def test_normals_are_left_out_unless_tissue_is_named():
    mixed = cohort("A", "aaabbbaaab", tissue=["tumor"] * 6 + ["normal"] * 3 + [""])
    assert len(study(mixed).samples) == 6
    assert len(study(mixed, where={"Tissue": "*"}).samples) == 9
    assert study(mixed, label="tissue").left_out["reason"].tolist() == ["neither tumour nor normal"]


def test_genes_join_in_any_letter_case():
    matrix, table = cohort("B")
    assert len(study(cohort("A"), (matrix[:100].rename(index=str.lower), table)).expression) == 100


def test_an_array_that_two_cohorts_hold_is_kept_once_even_if_processed_twice(said):
    first, (matrix, table) = cohort("A", "ab" * 30), cohort("B", "ab" * 30)
    rng = np.random.default_rng(0)
    matrix.iloc[:, 0] = first[0].iloc[:, 0] + rng.normal(0, 0.05, 300)
    found = study(first, (matrix + rng.normal(0, 1, (300, 1)), table))
    assert found.left_out["sample"].tolist() == ["BS0000"]
    assert "AS0000 = BS0000" in said()


def test_one_id_in_two_cohorts_names_two_samples():
    matrix, table = cohort("B")
    ids = cohort("A")[0].columns
    found = study(cohort("A"), (matrix.set_axis(ids, axis=1), table.assign(sample=ids)))
    assert found.uncorrected["B:AS0000"].equals(matrix["BS0000"])


def test_layers_are_matched_by_sample_and_the_rest_listed():
    samples = study(cohort("A")).samples
    found = assemble_layer({"A": cohort("A")[0].iloc[:20, :0:-1]}, samples)
    assert found.expression.columns.tolist() == samples.index[1:].tolist()
    assert found.left_out.to_numpy().tolist() == [["AS0000", "A", "no miRNA"]]


@pytest.mark.parametrize(
    ("cohorts", "settings", "message"),
    [
        ([cohort("A", "aaaaaa")], {}, "two or more classes"),
        ([cohort("A", "aaaa"), cohort("B", "bbbb")], {}, "confounded.*A has a, B has b"),
        (
            [cohort("A"), (cohort("B")[0].add_suffix("_at", axis=0), cohort("B")[1])],
            {},
            "no shared genes",
        ),
        ([cohort("A")], {"label": "stage"}, "no column 'stage'"),
        ([cohort("A")], {"where": {"kind": "c"}}, "No sample has kind = c; the values are a, b"),
        ([cohort("A", list(map(str, range(30))))], {}, "has 30 values"),
        ([cohort("A", tissue="")], {"label": "tissue"}, r'(?s)kind: "a" \(4\).*tissue: \{field'),
    ],
)
def test_faults_are_named(cohorts, settings, message):
    with pytest.raises(InputError, match=message):
        study(*cohorts, **settings)
