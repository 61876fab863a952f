"""Exact non-negative least squares for thousands of problems that share one small design."""

import numpy as np

FULL_EXCHANGE_ROUNDS = 8


def solve(gram: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Minimise |Ax - b| over x >= 0, given A'A and one column A'b per problem.

    Principal pivoting (Judice and Pires 1994): swap every variable that breaks the optimality
    conditions; problems still open after a few rounds swap one at a time, which cannot cycle.
    """
    size = len(gram)
    gram = gram + np.eye(size) * (1e-14 * np.trace(gram) + np.finfo(float).tiny)
    solution = np.linalg.inv(gram) @ targets
    unsolved = np.flatnonzero((solution < 0).any(axis=0))
    free = solution[:, unsolved] >= 0
    rounds = 0
    while len(unsolved):
        wanted = targets[:, unsolved]
        trial = _solve_free(gram, wanted, free)
        slack = 1e-10 * np.abs(wanted).max(axis=0)
        broken = np.where(free, trial < 0, gram @ trial - wanted < -slack)
        solution[:, unsolved] = trial
        rounds += 1
        if rounds > FULL_EXCHANGE_ROUNDS:
            broken &= broken.cumsum(axis=0) == 1
        still = broken.any(axis=0)
        unsolved, free = unsolved[still], (free ^ broken)[:, still]
    return solution


def _solve_free(gram: np.ndarray, targets: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Least squares on each problem's free variables, one solve per distinct choice of them."""
    solution = np.zeros_like(targets)
    patterns = (1 << np.arange(len(gram))) @ free
    order = np.argsort(patterns, kind="stable")
    for problems in np.split(order, np.flatnonzero(np.diff(patterns[order])) + 1):
        variables = np.flatnonzero(free[:, problems[0]])
        cells = np.ix_(variables, problems)
        solution[cells] = np.linalg.inv(gram[np.ix_(variables, variables)]) @ targets[cells]
    return solution
