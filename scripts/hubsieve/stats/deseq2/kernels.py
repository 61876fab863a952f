"""The negative binomial fits of a block of genes, compiled.

A design comes in two parts: each sample's `group` (its patient, or else its class), and the other
`columns`, one to a row. A group's effect is a weighted mean, so the work for a gene grows with the
samples and the other columns, however many groups there are.

These share a file because numba's cache does not see a change in a function of another file.
"""

import numpy as np
from numba import njit

compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})

LONGEST_STEP = 2.0  # In a log mean or a log dispersion.
DISPERSION_TOLERANCE = 1e-4  # Relative.
DISPERSION_ROUNDS = 100
FLAT_SLOPE = 1e-4  # Times the root of the sample count. PyDESeq2's optimiser stops about here.
LOG_RUN = 8  # So many ratios can be multiplied without overflow, and share one logarithm.


@compiled
def _group_sums(values: np.ndarray, group: np.ndarray, size: int) -> np.ndarray:
    """Quickest where a group's samples lie together, as their sum then stays in a register."""
    sums, current, run = np.zeros(size), group[0], 0.0
    for i in range(len(values)):
        if group[i] != current:
            sums[current] += run
            current, run = group[i], 0.0
        run += values[i]
    sums[current] += run
    return sums


@compiled
def _project(
    weighted: np.ndarray, group: np.ndarray, totals: np.ndarray, axes: np.ndarray
) -> np.ndarray:
    """The fitted values of weighted least squares, given the response times the weights."""
    means = _group_sums(weighted, group, len(totals))
    for g in range(len(totals)):
        means[g] /= totals[g]
    fitted = np.empty(len(group))
    for i in range(len(group)):
        fitted[i] = means[group[i]]
    for j in range(len(axes)):
        along = np.dot(axes[j], weighted)
        for i in range(len(group)):
            fitted[i] += along * axes[j, i]
    return fitted


@compiled
def _basis(
    weights: np.ndarray, group: np.ndarray, columns: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The groups' total weights, and axes for the columns, orthonormal under the weights."""
    last = group[0]
    for i in range(len(group)):
        last = max(last, group[i])
    totals = _group_sums(weights, group, last + 1)
    axes, weighted = np.empty(columns.shape), np.empty(len(group))
    for j in range(len(columns)):
        for i in range(len(group)):
            weighted[i] = weights[i] * columns[j, i]
        explained = _project(weighted, group, totals, axes[:j])
        square = 0.0
        for i in range(len(group)):
            axes[j, i] = columns[j, i] - explained[i]
            square += weights[i] * axes[j, i] ** 2
        scale = 1 / np.sqrt(square)
        for i in range(len(group)):
            axes[j, i] *= scale
    return totals, axes


@compiled
def _leverages(weights: np.ndarray, group: np.ndarray, columns: np.ndarray) -> np.ndarray:
    totals, axes = _basis(weights, group, columns)
    leverages = np.empty(len(group))
    for i in range(len(group)):
        leverages[i] = weights[i] / totals[group[i]]
    for j in range(len(axes)):
        for i in range(len(group)):
            leverages[i] += weights[i] * axes[j, i] ** 2
    return leverages


@compiled
def _weights(means: np.ndarray, dispersion: float, floor: float) -> np.ndarray:
    weights = np.empty(len(means))
    for i in range(len(means)):
        mean = max(means[i], floor)
        weights[i] = mean / (1 + dispersion * mean)
    return weights


@compiled
def least_squares(values: np.ndarray, group: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Each gene's fitted values."""
    totals, axes = _basis(np.ones(len(group)), group, columns)
    fitted = np.empty(values.shape)
    for gene in range(len(values)):
        row = _project(values[gene], group, totals, axes)
        for i in range(len(group)):
            fitted[gene, i] = row[i]
    return fitted


@compiled
def _scores_and_curvatures(
    counts: np.ndarray, logs: np.ndarray, dispersion: float, floor: float
) -> tuple[np.ndarray, np.ndarray]:
    """The log likelihood's slope and downward curvature in each sample's log mean.

    DESeq2 reweights with means raised to a floor. That is to continue the log likelihood below
    the floor as a parabola, which gives a class of zeros a finite fit.
    """
    scores, curvatures = np.empty(len(counts)), np.empty(len(counts))
    log_floor, floor_weight = np.log(floor), floor / (1 + dispersion * floor)
    for i in range(len(counts)):
        if logs[i] > log_floor:
            mean = np.exp(logs[i])
            shrink = 1 / (1 + dispersion * mean)
            scores[i] = (counts[i] - mean) * shrink
            curvatures[i] = mean * (1 + dispersion * counts[i]) * shrink**2
        else:
            scores[i] = floor_weight * (counts[i] / floor - 1 + log_floor - logs[i])
            curvatures[i] = floor_weight
    return scores, curvatures


@compiled
def fit_log_means(
    counts: np.ndarray,
    logs: np.ndarray,
    dispersions: np.ndarray,
    group: np.ndarray,
    columns: np.ndarray,
    floor: float,
    tolerance: float,
    rounds: int,
) -> np.ndarray:
    """Move `logs` to the likeliest log means by Newton's method. Says which genes converged."""
    converged = np.zeros(len(counts), dtype=np.bool_)
    for gene in range(len(counts)):
        y, here, dispersion = counts[gene], logs[gene], dispersions[gene]
        scores, curvatures = _scores_and_curvatures(y, here, dispersion, floor)
        for _ in range(rounds):
            totals, axes = _basis(curvatures, group, columns)
            step = _project(scores, group, totals, axes)
            gain, longest = np.dot(scores, step), LONGEST_STEP
            for i in range(len(y)):
                longest = max(longest, abs(step[i]))
            share = LONGEST_STEP / longest
            for i in range(len(y)):
                here[i] += share * step[i]
            if gain < tolerance * len(y):
                converged[gene] = True
                break
            scores, curvatures = _scores_and_curvatures(y, here, dispersion, floor)
            while np.dot(scores, step) < -gain / 2:  # Far past the top: come halfway back.
                share /= 2
                for i in range(len(y)):
                    here[i] -= share * step[i]
                scores, curvatures = _scores_and_curvatures(y, here, dispersion, floor)
    return converged


@compiled
def hat_diagonals(
    means: np.ndarray, dispersions: np.ndarray, group: np.ndarray, columns: np.ndarray, floor: float
) -> np.ndarray:
    diagonals = np.empty(means.shape)
    for gene in range(len(means)):
        row = _leverages(_weights(means[gene], dispersions[gene], floor), group, columns)
        for i in range(len(group)):
            diagonals[gene, i] = row[i]
    return diagonals


@compiled
def covariance_parts(
    means: np.ndarray, dispersions: np.ndarray, group: np.ndarray, columns: np.ndarray, floor: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each gene's basis: the totals are genes by groups, the axes genes by columns by samples."""
    totals = np.empty((len(means), group.max() + 1))
    axes = np.empty((len(means), len(columns), len(group)))
    for gene in range(len(means)):
        own, along = _basis(_weights(means[gene], dispersions[gene], floor), group, columns)
        for g in range(len(own)):
            totals[gene, g] = own[g]
        for j in range(len(along)):
            for i in range(len(group)):
                axes[gene, j, i] = along[j, i]
    return totals, axes


@compiled
def _digamma_rest(x: float) -> float:
    """digamma(x) - log(x + 4), within 1e-8: four steps of the recurrence, then the series."""
    ends = x * (x + 3)
    steps = (2 * x + 3) * (2 * ends + 2) / (ends * (ends + 2))
    inverse = 1 / (x + 4)
    square = inverse * inverse
    series = square * (1 / 12 - square * (1 / 120 - square * (1 / 252 - square / 240)))
    return -steps - inverse / 2 - series


@compiled
def _likelihood_slope(counts: np.ndarray, means: np.ndarray, dispersion: float) -> float:
    """The slope of the log likelihood in the log dispersion."""
    size = 1 / dispersion
    total, at_zero = 0.0, _digamma_rest(size)
    ratios = np.empty(len(counts))
    for i in range(len(counts)):
        y, mean = counts[i], means[i]
        total += (y - mean) / (mean + size) + (at_zero - _digamma_rest(y + size))
        ratios[i] = (mean + size) * (size + 4) / (size * (y + size + 4))
    for start in range(0, len(counts), LOG_RUN):
        product = 1.0
        for i in range(start, min(start + LOG_RUN, len(counts))):
            product *= ratios[i]
        total += np.log(product)
    return size * total


@compiled
def fit_dispersions(
    counts: np.ndarray,
    means: np.ndarray,
    starts: np.ndarray,
    group: np.ndarray,
    columns: np.ndarray,
    bounds: tuple[float, float],
    cox_reid: bool,
    prior_precision: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The first peak uphill of each start, by secants kept inside a bracket; and which converged.

    The prior is normal in the log dispersion, and centred on the start.
    """
    found, converged = np.empty(len(counts)), np.zeros(len(counts), dtype=np.bool_)
    lowest, highest = np.log(bounds[0]), np.log(bounds[1])
    for gene in range(len(counts)):
        centre = np.log(starts[gene])
        here = min(max(centre, lowest), highest)
        below, above = -np.inf, np.inf
        last, last_slope = np.nan, np.nan
        for attempt in range(DISPERSION_ROUNDS):
            dispersion = np.exp(here)
            slope = _likelihood_slope(counts[gene], means[gene], dispersion)
            slope -= prior_precision * (here - centre)
            weights = _weights(means[gene], dispersion, 0.0)
            if cox_reid:
                slope += dispersion * np.dot(weights, _leverages(weights, group, columns)) / 2
            if abs(slope) < FLAT_SLOPE * np.sqrt(len(group)):
                converged[gene] = True
                break
            if slope > 0:
                below = here
            else:
                above = here
            if attempt == 0:
                curvature = dispersion**2 * np.dot(weights, weights) / 2 + prior_precision
            else:
                curvature = (last_slope - slope) / (here - last)
            step = slope / max(curvature, abs(slope) / LONGEST_STEP)
            last, last_slope = here, slope
            here = min(max(here + step, lowest), highest)
            if abs(here - last) < DISPERSION_TOLERANCE:
                converged[gene] = True
                break
            if not below < here < above:
                here = (below + above) / 2
        found[gene] = np.exp(here)
    return found, converged
