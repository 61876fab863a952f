"""The co-expression modules of real tumours, as a biologist would read them."""

import numpy as np
import pandas as pd
import pytest

from hubsieve.cohorts.scale import log2_of_counts
from support.modules import modules_of

# Only some of these are among the most variable genes of each cancer.
PROGRAMMES = {
    "proliferation": ["MKI67", "TOP2A", "CDK1"],
    "T cells": ["CD3E", "CD3D", "CD2", "CD8A"],
    "interferon": ["IFIT1", "IFIT3", "MX1", "OAS2"],
    "stroma": ["COL1A2", "COL3A1", "COL5A1", "FAP"],
}
OWN = {"BRCA": ["ERBB2", "GRB7", "STARD3", "PGAP3"], "LUSC": ["SPRR1B", "SPRR2A", "IVL", "SPRR3"]}


@pytest.fixture(scope="module", params=OWN)
def tumours(request, real):
    path = real / f"tcga/{request.param}.counts.tsv.gz"
    counts = pd.read_csv(path, sep="\t", index_col=0, engine="pyarrow").filter(regex="-01$")
    counts = counts.sort_index().sort_index(axis=1)
    return request.param, log2_of_counts(counts)[counts.median(axis=1) >= 10]


def test_known_programmes_are_whole_and_apart(tumours):
    cancer, expression = tumours
    found = modules_of(expression.to_numpy(), genes=expression.index)
    module = found.genes.set_index("gene")["module"]
    homes = [
        set(module[module.index.intersection(genes)])
        for genes in [*PROGRAMMES.values(), OWN[cancer]]
    ]
    assert [len(home) for home in homes] == [1] * 5
    assert len(set.union(*homes) - {0}) == 5
    if cancer == "BRCA":
        assert set(OWN[cancer]) & set(found.genes.query("hub")["gene"])


def test_real_genes_shuffled_one_by_one_give_no_module(tumours):
    values = np.random.default_rng(0).permuted(tumours[1].to_numpy()[::4, :24], axis=1)
    assert modules_of(values).modules.empty
