"""Fit phases 1 and 2 of the default model on labelled references. The encoder stays as it is."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from citex_gui.labelling.hmm import count_transitions
from citex_gui.labelling.tagger import Tagger
from citex_gui.labelling.tokens import CLASSES, classes_of
from citex_gui.learning.corpora import Example


def refit(base: Tagger, examples: Sequence[Example]) -> Tagger:
    """Start from `base`'s classifier and take few steps, so that what it knows is kept."""
    encoded = list(base.encoded(example.text for example in examples))
    sequences = [classes_of(row[1], e.spans) for row, e in zip(encoded, examples, strict=True)]
    # A weightless row for each class, since scikit-learn leaves out classes that it does not see.
    blank = np.zeros((len(CLASSES), base.encoder.width), np.float32)
    vectors = np.concatenate([blank, *(row[2] for row in encoded)])
    classes = np.concatenate([np.arange(len(CLASSES)), *sequences])
    classifier = LogisticRegression(C=10, max_iter=10, warm_start=True)
    classifier.coef_, classifier.intercept_ = base.weights.coefficients.T, base.weights.intercepts
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier.fit(vectors, classes, sample_weight=np.arange(len(classes)) >= len(CLASSES))
    weights = base.weights._replace(
        coefficients=np.ascontiguousarray(classifier.coef_.T, np.float32),
        intercepts=classifier.intercept_.astype(np.float32),
        transitions=count_transitions(sequences),
    )
    return Tagger(base.encoder, weights)
