"""Cox's partial likelihood with Efron's ties and strata, and Newton's method on it.

Patients are sorted by stratum, latest first, so a sum over a risk set is a running total. Tied
events come last among their time, so Efron's sum is a blend of the totals after and before them.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from hubsieve.stats.follow_up import FollowUp

MAX_STEPS = 60
CONVERGED = 1e-12  # The squared length of a Newton step, in standard errors.
NO_INFORMATION = 1e-9  # About a term of unit variance, once the earlier terms are known.
LARGEST_RISK = 300.0  # Its exponential can be summed without overflow.
EXP_SERIES = np.array([1 / math.factorial(power) for power in range(12, -1, -1)])

compiled = njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")


class RiskSets(NamedTuple):
    order: np.ndarray  # The patients in sorted order; all other fields refer to places in it.
    bounds: np.ndarray  # Where each stratum starts, and where the last ends.
    events: np.ndarray  # The place of each event.
    last_tied: np.ndarray  # For each event, the last event at its time.
    before_tied: np.ndarray  # The place before the first such event; past the end if none.
    share: np.ndarray  # Efron's share of the tied events that has left the risk set.


def risk_sets(follow_up: FollowUp, strata: np.ndarray | None = None) -> RiskSets:
    time, event = np.asarray(follow_up.time, float), np.asarray(follow_up.event, int)
    codes = np.zeros(len(time), int) if strata is None else np.unique_inverse(strata)[1]
    order = np.lexsort((event, -time, codes))
    bounds = np.r_[0, np.bincount(codes).cumsum()]
    events = np.flatnonzero(event[order])
    moments = np.c_[codes, -time][order[events]]
    _, first, tie, sizes = np.unique(
        moments, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    first_tied, tied = events[first][tie], sizes[tie]
    before_tied = np.where(np.isin(first_tied, bounds), len(time), first_tied - 1)
    share = (events - first_tied) / tied
    # Unsigned places spare the compiled loops a check for negative ones.
    places = np.array([events, first_tied + tied - 1, before_tied], dtype=np.uintp)
    return RiskSets(order, bounds, places[0], places[1], places[2], share)


@njit(inline="always")
def _exp(value: float) -> float:
    """To a relative 1e-12 within LARGEST_RISK. Unlike the library's, it runs in vector lanes."""
    small, series = value / 1024, 0.0
    for power in range(len(EXP_SERIES)):
        series = series * small + EXP_SERIES[power]
    return series**1024


@compiled
def _risk_set_sums(values: np.ndarray, hazards: np.ndarray, sets: RiskSets) -> np.ndarray:
    """For each event, the sum of value times hazard over those at risk."""
    totals = np.empty(len(values) + 1)
    totals[-1] = 0.0
    for stratum in range(len(sets.bounds) - 1):
        total = 0.0
        for place in range(np.uintp(sets.bounds[stratum]), np.uintp(sets.bounds[stratum + 1])):
            total += values[place] * hazards[place]
            totals[place] = total
    sums = np.empty(len(sets.events))
    for k, share in enumerate(sets.share):
        sums[k] = (1 - share) * totals[sets.last_tied[k]] + share * totals[sets.before_tied[k]]
    return sums


@compiled
def _expected_events(hazards: np.ndarray, jumps: np.ndarray, sets: RiskSets) -> np.ndarray:
    """Each patient's hazard times the baseline's jumps while the patient was at risk."""
    entering = np.zeros(len(hazards) + 1)
    for k, share in enumerate(sets.share):
        entering[sets.last_tied[k]] += (1 - share) * jumps[k]
        entering[sets.before_tied[k]] += share * jumps[k]
    expected = np.empty(len(hazards))
    for stratum in range(len(sets.bounds) - 1):
        total = 0.0
        for place in range(sets.bounds[stratum + 1] - 1, sets.bounds[stratum] - 1, -1):
            total += entering[np.uintp(place)]
            expected[np.uintp(place)] = total * hazards[np.uintp(place)]
    return expected


@compiled
def _likelihood(risk: np.ndarray, sets: RiskSets) -> tuple[float, np.ndarray, np.ndarray]:
    """The log likelihood, each patient's hazard, and each event's total hazard at risk."""
    hazards = np.empty(len(risk))
    for place in range(len(risk)):
        hazards[place] = _exp(min(max(risk[place], -LARGEST_RISK), LARGEST_RISK))
    totals = _risk_set_sums(np.ones(len(risk)), hazards, sets)
    # Logarithms are slow, so the events' chances are multiplied until they near underflow.
    log_likelihood, product = 0.0, 1.0
    for k, place in enumerate(sets.events):
        product *= hazards[place] / totals[k]
        if not 1e-40 < product < 1e40:
            log_likelihood, product = log_likelihood + np.log(product), 1.0
    return log_likelihood + np.log(product), hazards, totals


@compiled
def expectation(risk: np.ndarray, sets: RiskSets) -> tuple[float, np.ndarray]:
    """The log likelihood of these log hazards, and each patient's expected number of events."""
    log_likelihood, hazards, totals = _likelihood(risk, sets)
    return log_likelihood, _expected_events(hazards, 1 / totals, sets)


@compiled
def derivatives(
    terms: np.ndarray, coefficients: np.ndarray, sets: RiskSets, event_weights: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """The log likelihood, score and information. The weights apply to the last two."""
    count, patients = terms.shape
    risk = np.zeros(patients)
    for term in range(count):
        for place in range(patients):
            risk[place] += coefficients[term] * terms[term, place]
    log_likelihood, hazards, totals = _likelihood(risk, sets)
    jumps = event_weights / totals
    expected = _expected_events(hazards, jumps, sets)
    residuals = -expected
    for k, place in enumerate(sets.events):
        residuals[place] += event_weights[k]
    score, information = np.empty(count), np.empty((count, count))
    means, inverse_totals = np.empty((count, len(totals))), 1 / totals
    for term in range(count):
        sums = _risk_set_sums(terms[term], hazards, sets)
        for k in range(len(sums)):
            means[term, k] = sums[k] * inverse_totals[k]
        score[term] = dot(terms[term], residuals)
        for other in range(term + 1):
            squares = weighted_dot(terms[term], terms[other], expected)
            squares -= weighted_dot(means[term], means[other], event_weights)
            information[term, other] = information[other, term] = squares
    return log_likelihood, score, information


@compiled
def dot(first: np.ndarray, second: np.ndarray) -> float:
    total = 0.0
    for place in range(len(first)):
        total += first[place] * second[place]
    return total


@compiled
def weighted_dot(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> float:
    total = 0.0
    for place in range(len(first)):
        total += first[place] * second[place] * weights[place]
    return total


@compiled
def _solve(information: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Newton's step by Cholesky, and each term's standard error given the later terms.

    Unlike LAPACK's, it passes over a term that adds no information, and gives it an error of 0.
    """
    count = len(score)
    lower, errors, step = np.zeros((count, count)), np.zeros(count), np.zeros(count)
    for term in range(count):
        row = lower[term]
        for other in range(term):
            known = dot(row[:other], lower[other, :other])
            row[other] = (information[term, other] - known) * errors[other]
        pivot = information[term, term] - dot(row[:term], row[:term])
        if pivot > NO_INFORMATION:
            errors[term] = 1 / np.sqrt(pivot)
        step[term] = (score[term] - dot(row[:term], step[:term])) * errors[term]
    for term in range(count - 1, -1, -1):
        step[term] *= errors[term]
        for other in range(term):
            step[other] -= lower[term, other] * step[term]
    return step, errors


@compiled
def maximise(
    terms: np.ndarray, sets: RiskSets, penalty: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Coefficients, information, `_solve`'s errors and log likelihood at the penalised peak.

    The errors are all 0 if no peak was reached.
    """
    weights = np.ones(len(sets.events))
    coefficients, step, best = start.copy(), np.zeros(len(start)), -np.inf
    for _ in range(MAX_STEPS):
        height, score, information = derivatives(terms, coefficients, sets, weights)
        for term in range(len(start)):
            height -= penalty[term] * coefficients[term] ** 2 / 2
            score[term] -= penalty[term] * coefficients[term]
            information[term, term] += penalty[term]
        if not height > best - 1e-8:
            step /= 2
            coefficients -= step
            continue
        best = height
        step, errors = _solve(information, score)
        coefficients += step
        if dot(step, score) < CONVERGED:
            return coefficients, information, errors, best
    return coefficients, information, np.zeros(len(start)), best


@compiled
def maximise_each(
    rows: np.ndarray, covariates: np.ndarray, start: np.ndarray, sets: RiskSets
) -> np.ndarray:
    """For each row beside the covariates: its coefficient, its error and the log likelihood."""
    found = np.zeros((len(rows), 3))
    terms = np.empty((len(covariates) + 1, rows.shape[1]))
    terms[:-1] = covariates
    start = np.append(start, 0.0)
    penalty = np.zeros(len(start))
    for number in range(len(rows)):
        terms[-1] = rows[number]
        coefficients, _, errors, height = maximise(terms, sets, penalty, start)
        found[number] = coefficients[-1], errors[-1], height
    return found
