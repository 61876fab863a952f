import numpy as np
import pandas as pd
import pytest

from hubsieve.messages import InputError
from hubsieve.studies.assembly import assemble_layer
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import Dataset
from support.data import oracle
from support.studies import cohort, study


def test_batch_correction_matches_limma():
    found = corrected(Dataset.of(oracle("values"), oracle("samples"))).values
    np.testing.assert_allclose(found, oracle("batch_removed"), atol=1e-11)


def test_the_cohort_is_the_batch_unless_it_is_the_label():
    assert set(study(cohort("A"), cohort("B")).samples["batch"]) == {"A", "B"}
    by_cohort = study(cohort("A"), cohort("B"), label="cohort")
    assert (by_cohort.corrected.values == by_cohort.uncorrected.values).all()


def test_labels_are_blind_to_case_and_spaces_and_gaps_are_listed():
    found = study(cohort("A", ["Yes", "yes ", "Yes", "no", " NO", "no", "NA", "rare"]))
    assert found.samples["label"].tolist() == ["Yes"] * 3 + ["no"] * 3
    assert found.left_out["reason"].tolist() == ["no kind", "class too small"]


def test_normals_are_left_out_unless_tissue_is_named():
    mixed = cohort("A", "aaabbbaaab", tissue=["tumor"] * 6 + ["normal"] * 3 + [""])
    assert len(study(mixed).samples) == 6
    assert len(study(mixed, where={"Tissue": "*"}).samples) == 9
    assert study(mixed, label="tissue").left_out["reason"].tolist() == ["neither tumour nor normal"]


def test_cohorts_join_on_their_shared_genes():
    matrix, table = cohort("B")
    assert len(study(cohort("A"), (matrix[:100], table)).corrected.genes) == 100


def test_cohorts_that_both_number_their_patients_share_none_unless_by_barcode():
    numbered = [cohort(name, patient=list("12345678")) for name in "AB"]
    assert study(*numbered).samples["patient"].nunique() == 16
    barcodes = [cohort(name, patient=[f"TCGA-AA-000{n}" for n in range(8)]) for name in "AB"]
    assert study(*barcodes).samples["patient"].nunique() == 8


def test_classes_that_are_cohorts_cannot_be_told_from_platforms(said):
    study(cohort("A"), cohort("B"))
    assert "cannot be told apart" not in said()
    study(cohort("A"), cohort("B"), label="cohort")
    assert "class and platform cannot be told apart" in said()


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
    assert found.uncorrected.frame()["B:AS0000"].equals(matrix["BS0000"])


def test_layers_are_matched_by_sample_and_the_rest_listed():
    whole, mirna = study(cohort("A")), {"A": cohort("A")[0].iloc[:20, :0:-1]}
    sequencers = {"A": pd.DataFrame({"batch": ["GA", "HiSeq"] * 4}, whole.samples.index)}
    _, left_out, data = assemble_layer(mirna, whole.samples, whole.corrected.design, sequencers)
    assert set(data.design.batches) == {"A/GA", "A/HiSeq"}
    assert data.design.samples.tolist() == whole.samples.index[1:].tolist()
    assert left_out.to_numpy().tolist() == [["AS0000", "A", "no miRNA"]]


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
        ([cohort("A", "ab" * 6, twin=list("xy" * 6))], {"covariates": "twin"}, "repeats the label"),
        ([cohort("A")], {"covariates": "age"}, "no column 'age'.*Correct `covariates`"),
        ([cohort("A")], {"label": "stage"}, "no column 'stage'"),
        ([cohort("A")], {"where": {"kind": "c"}}, "No sample has kind = c; the values are a, b"),
        ([cohort("A", list(map(str, range(50))))], {}, "has 50 values"),
        ([cohort("A", tissue="")], {"label": "tissue"}, r'(?s)kind: "a" \(4\).*tissue: \{field'),
    ],
)
def test_faults_are_named(cohorts, settings, message):
    with pytest.raises(InputError, match=message):
        study(*cohorts, **settings)
