import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from hubsieve.signatures.logistic import balance
from hubsieve.stats.linear import z_scores
from hubsieve.stats.logistic import ridge_logistic


@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(1, 12), st.sampled_from([0, 1, 50]))
def test_newton_ends_where_scikit_learn_does(seed, classes, genes, effect):
    """With rare classes, a constant gene, and classes that are far apart."""
    rng = np.random.default_rng(seed)
    codes = np.r_[0:classes, rng.choice(classes, 200, p=rng.dirichlet(np.full(classes, 0.5)))]
    values = (
        rng.standard_t(3, (genes, len(codes))) + effect * rng.random((genes, classes))[:, codes]
    )
    values = z_scores(np.vstack([values, np.ones(len(codes))]))
    peer = LogisticRegression(alpha=2, solver="newton-cg", tol=1e-10, max_iter=1000)
    peer.fit(values.T, codes, balance(codes))
    slopes, intercepts = ridge_logistic(values, codes, balance(codes), ridge=2)
    np.testing.assert_allclose(slopes[-len(peer.coef_) :], peer.coef_, atol=1e-5)
    np.testing.assert_allclose(intercepts[-len(peer.coef_) :], peer.intercept_, atol=1e-5)
