"""Small pieces of linear algebra that several methods share."""

import numpy as np


def one_hot(codes: np.ndarray) -> np.ndarray:
    """Items by distinct codes, in the codes' sorted order."""
    return (codes[:, None] == np.unique(codes)).astype(float)


def group_means(columns: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The mean of the columns in each group, for groups numbered from 0."""
    sizes = np.bincount(groups)
    order = np.argsort(groups, kind="stable")
    return np.add.reduceat(columns[:, order], np.cumsum(sizes) - sizes, axis=1) / sizes


def centre(rows: np.ndarray) -> np.ndarray:
    return rows - rows.mean(axis=1, keepdims=True)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """Rows whose dot products are Pearson correlations. A constant row becomes zeros."""
    centred = centre(rows - rows[:, :1])
    norms = np.sqrt(np.einsum("ij,ij->i", centred, centred))
    centred /= np.where(norms > 0, norms, 1)[:, None]
    return centred


def z_scores(rows: np.ndarray) -> np.ndarray:
    scores = unit_rows(rows)
    scores *= np.sqrt(rows.shape[1])
    return scores


def most_variable(values: np.ndarray, count: int) -> np.ndarray:
    """The `count` rows of largest variance, in their original order."""
    return values[np.sort(np.argsort(-values.var(axis=1), kind="stable")[:count])]


def sample_axes(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Leading singular values and sample-side vectors (samples by axes) of features by samples.

    The eigenproblem is posed on the smaller side. Signs are fixed so that reruns agree.
    """
    wide = values.shape[0] < values.shape[1]
    squares, vectors = np.linalg.eigh(values @ values.T if wide else values.T @ values)
    singular = np.sqrt(squares[::-1][:count].clip(min=0))
    vectors = vectors[:, ::-1][:, :count]
    if wide:
        vectors = values.T @ vectors / np.where(singular > 0, singular, 1)
    largest = vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])]
    return singular, vectors * np.sign(largest)
