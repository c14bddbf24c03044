"""Where scikit-learn's estimators differ from Weka's defaults, or give no probabilities."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import LinearSVC

Array = NDArray[Any]
_LEAST_VARIANCE = (1 / 6) ** 2  # Weka's, for whole numbers
_MOST_TIES = 32


class MixedNaiveBayes(ClassifierMixin, BaseEstimator):
    """Counts for the yes-or-no features, and a normal curve for each of the others."""

    def fit(self, rows: Array, classes: Array) -> Self:
        self.classes_, counts = np.unique(classes, return_counts=True)
        self.log_prior_ = np.log(counts + 1)
        even = np.full(len(counts), 1 / len(counts))
        binary = ((rows == 0) | (rows == 1)).all(0)
        self.parts_ = []
        if binary.any():
            counted = BernoulliNB(class_prior=even).fit(rows[:, binary], classes)
            self.parts_.append((binary, counted))
        if not binary.all():
            curved = GaussianNB(priors=even).fit(rows[:, ~binary].astype(float), classes)
            curved.var_ = np.maximum(curved.var_, _LEAST_VARIANCE)
            self.parts_.append((~binary, curved))
        return self

    def predict_proba(self, rows: Array) -> Any:
        parts = (part.predict_joint_log_proba(rows[:, columns]) for columns, part in self.parts_)
        return softmax(sum(parts, self.log_prior_), axis=1)


class NearestWithTies(ClassifierMixin, BaseEstimator):
    """k = 1, where all the rows that are equally near vote. With few features, most are tied."""

    def fit(self, rows: Array, classes: Array) -> Self:
        self.classes_, numbers = np.unique(classes, return_inverse=True)
        distinct, places = _distinct(rows)
        self.votes_ = np.zeros((len(distinct), len(self.classes_)), np.float32)
        np.add.at(self.votes_, (places, numbers), 1)
        count = min(_MOST_TIES, len(distinct))
        self.index_ = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(distinct)
        return self

    def predict_proba(self, rows: Array) -> Any:
        distinct, places = _distinct(rows)
        distances, nearest = self.index_.kneighbors(distinct)
        tied = distances <= distances[:, :1] + 1e-5
        votes = np.einsum("nk,nkc->nc", tied, self.votes_[nearest])
        return (votes / votes.sum(1, keepdims=True))[places]


class MaximumEntropy(LogisticRegression):
    """With a light penalty. Weights set it, since scikit-learn 1.10 renames the parameter."""

    def fit(self, rows: Any, classes: Any) -> Any:
        return super().fit(rows, classes, sample_weight=np.full(len(classes), 30.0))


class SvmWithChances(LinearSVC):
    def predict_proba(self, rows: Array) -> Any:
        margins = self.decision_function(rows)
        if margins.ndim == 1:  # two classes share one margin
            margins = np.stack([-margins, margins], 1)
        return softmax(3 * margins, axis=1)  # a clear margin on both sides then gives over 0.9


def _distinct(rows: Array) -> tuple[Array, Array]:
    whole = np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, firsts, places = np.unique(whole, return_index=True, return_inverse=True)
    return rows[firsts], places
