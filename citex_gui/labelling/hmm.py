"""Phase 2 of the default model: an HMM that finds the best sequence of classes.

Each field has a state, and so has the gap after each field, so that the order of fields is
remembered across punctuation. One more state is the gap before the first field.
"""

from collections.abc import Iterable, Sequence

import numpy as np

# hmmlearn's own Viterbi. Its public classes import scikit-learn and SciPy, which would double the
# time to a first result; a test holds that the two agree.
from hmmlearn._hmmc import viterbi
from numpy.typing import NDArray

from citex_gui.labelling.tokens import GAP

Doubles = NDArray[np.float64]
FLOOR = -60.0  # as good as impossible, and yet every reference keeps a path
CLASS_OF_STATE = np.minimum(np.arange(2 * GAP + 1), GAP)
_START = 2 * GAP
# The encoder has already seen the order of fields, so the HMM's own opinion counts for less.
TRANSITION_WEIGHT = 0.6
_BEAM = 6.0  # a field is left out when it is always this far, in log-probability, behind the best


def count_transitions(sequences: Iterable[Sequence[int]]) -> Doubles:
    """Return the chance of each state after each state, from sequences of classes."""
    counts = np.zeros((_START + 1, _START + 1))
    counts[:, :GAP] = 0.1  # any field may follow anything
    for field in range(GAP):
        counts[field, GAP + field] = counts[GAP + field, GAP + field] = 1
    counts[_START, _START] = 1
    for classes in sequences:
        state = _START
        for number in classes:
            following = number if number != GAP else state if state >= GAP else GAP + state
            counts[state, following] += 1
            state = following
    chances: Doubles = counts / counts.sum(1, keepdims=True)
    return chances


def decode(transitions: Doubles, log_chances: Doubles) -> tuple[float, list[int]]:
    """Return the best path's score and classes, given phase 1's log-probabilities."""
    # Viterbi's time goes with the square of the states, and most fields are plainly absent.
    nearest = (log_chances - log_chances.max(1, keepdims=True)).max(0)
    fields = np.flatnonzero(nearest[:GAP] > -_BEAM)
    states = np.concatenate([fields, fields + GAP, [_START]])
    classes = CLASS_OF_STATE[states]
    among = transitions[states][:, states]
    score, path = viterbi(among[-1], among, log_chances[:, classes] / TRANSITION_WEIGHT)
    return score, classes[path].tolist()
