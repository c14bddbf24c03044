"""The 2004 method and its rivals: any feature set, with any classifier and any refiner.

Each is a row of a table. Importing the tables loads no estimator's library.
"""

from typing import NamedTuple

from citex_gui.errors import CitexError
from citex_gui.labelling.lab.classifiers import CLASSIFIERS
from citex_gui.labelling.lab.feature_sets import FEATURE_SETS
from citex_gui.labelling.lab.refiners import REFINERS

__all__ = ["BEST_OF_2004", "CLASSIFIERS", "FEATURE_SETS", "REFINERS", "Method"]


class Method(NamedTuple):
    """A key of each of the three tables. Model files store them."""

    features: str
    classifier: str
    refiner: str

    @property
    def title(self) -> str:
        rows = FEATURE_SETS[self.features], CLASSIFIERS[self.classifier], REFINERS[self.refiner]
        return ", ".join(row.title for row in rows)

    def checked(self) -> "Method":
        tables = list(FEATURE_SETS), list(CLASSIFIERS), list(REFINERS)
        for kind, key, table in zip(self._fields, self, tables, strict=True):
            if key not in table:
                raise CitexError(f"“{key}” is unknown. Choose the {kind} from: {', '.join(table)}.")
        return self


BEST_OF_2004 = Method("automatic+manual2", "part", "hmm")
