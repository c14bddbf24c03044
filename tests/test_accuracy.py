"""The shipped models may not fall below what they reach on references that no training saw."""

import pytest

from tests.benchmarks.reserved import measure, reserved_sets

# A little under the measured figures, since processors round 8-bit arithmetic differently.
FLOORS = {"field F1": 97.4, "wholly right": 90.3, "entry types": 95.0, "name lists": 96.7}


@pytest.fixture(scope="module")
def figures():
    return measure([example for examples in reserved_sets().values() for example in examples])


@pytest.mark.parametrize(("name", "floor"), FLOORS.items())
def test_accuracy_on_the_reserved_references(figures, name, floor):
    assert figures[name] >= floor
