"""The judge's arithmetic."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from potato.inference.judging.task import Item

Numbers = NDArray[np.float64]
Labels = NDArray[np.bool_]
SHRINK = 1.0  # keeps scores off 0 and 1 where a small set happens to separate perfectly
LIGHT_SHRINK = 0.15  # for margins that were each fitted without their own text
_READOUT_GAIN = 1.5  # the usual length of a centred reading, which sets how hard the ridge pulls


def labels(items: Sequence[Item]) -> Labels:
    return np.array([item.yes for item in items])


def fit(features: Numbers, truth: Labels, even_odds: float, shrink: float = SHRINK) -> Numbers:
    """Logistic regression by Newton's method: a weight for each column, and last the constant.

    The constant is then moved so that a text as likely yes as no scores `even_odds`, the task's threshold.
    """
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    x = np.column_stack([(features - centre) / spread, np.ones(len(features))])
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        p = _logistic(x @ weights)
        curvature = (x.T * p * (1 - p)) @ x + shrink * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, x.T @ (p - truth) + shrink * weights)
    slopes = weights[:-1] / spread
    return np.append(slopes, weights[-1] - slopes @ centre + np.log(even_odds / (1 - even_odds)))


def scores(features: Numbers, weights: Numbers) -> Numbers:
    return _logistic(features @ weights[:-1] + weights[-1])


def balanced_accuracy(verdicts: Labels, truth: Labels) -> float:
    return float(verdicts[truth].mean() + (~verdicts[~truth]).mean()) / 2


def probe(vectors: Numbers, truth: Labels) -> tuple[Numbers, Numbers]:
    """The direction from no to yes, by ridge regression, and where each text lies on it when left out.

    A text's own vector would flatter the direction, and the fit would then lean on it too hard.
    """
    targets = np.where(truth, 1.0, -1.0)
    inverse = np.linalg.inv(vectors @ vectors.T + SHRINK * np.eye(len(vectors)))
    dual = inverse @ targets
    return vectors.T @ dual, targets - dual / np.diag(inverse)


def readout(readings: Numbers, truth: Labels) -> tuple[Numbers, Numbers]:
    """Weights that turn a reading into one margin, and each reading's margin as if it were unseen."""
    if readings.shape[1] == 1:
        return np.ones(1), readings[:, 0]
    centre = readings.mean(axis=0)
    scale = _READOUT_GAIN / (np.sqrt(readings.var(axis=0).sum()) + 1e-9)
    direction, left_out = probe(np.column_stack([(readings - centre) * scale, np.ones(len(truth))]), truth)
    weights = (direction[:-1] * scale).round(6)
    return weights, left_out - direction[-1] + weights @ centre


def _logistic(logit: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(logit / 2)) / 2)
