"""A flat picture of points that have more than two columns, or of a matrix."""

import numpy as np

from tutor.clustering.arrays import Floats


def classical_map(distances: Floats) -> tuple[Floats, float]:
    """Classical scaling in two dimensions, and its worst error as a share of the largest distance."""
    squares = np.square(distances)
    values, vectors = np.linalg.eigh(
        (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    )
    plane = vectors[:, :-3:-1] * np.sqrt(np.maximum(0, values[:-3:-1]))
    plane *= np.where(plane[0] > 0, -1, 1)
    drawn = np.linalg.norm(plane[:, None] - plane[None, :], axis=2)
    return plane, float(np.abs(drawn - distances).max() / (distances.max() or 1))


def principal_plane(points: Floats) -> tuple[Floats, float]:
    """The first two principal components, and the share of the variance that they show."""
    centred = points - points.mean(axis=0)
    total = float(np.square(centred).sum())
    if not total:
        return np.zeros((len(points), 2)), 1.0
    # A few rounds of subspace iteration find two directions without decomposing a wide table whole.
    if centred.shape[1] <= 24:
        basis = np.eye(centred.shape[1])
    else:
        basis = np.sin(np.outer(np.arange(1, centred.shape[1] + 1), np.arange(1, 25)) ** 1.5)
        for _ in range(8):
            basis, _ = np.linalg.qr(centred.T @ (centred @ basis))
    reduced = centred @ basis
    _, directions = np.linalg.eigh(reduced.T @ reduced)
    plane = reduced @ directions[:, :-3:-1]
    plane *= np.where(plane[0] > 0, -1, 1)  # a component's sign is arbitrary, so fix it
    return plane, float(np.square(plane).sum()) / total
