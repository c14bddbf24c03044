"""The one place that holds the model with which the window parses."""

import threading

from citex_gui import labelling, pipeline
from citex_gui.reference import Reference


class Parser:
    def __init__(self) -> None:
        self._labeller: labelling.Labeller | None = None
        self._loading = threading.Lock()

    @property
    def ready(self) -> bool:
        return self._labeller is not None

    def labeller(self) -> labelling.Labeller:
        """Until `ready`, this takes a second or two and belongs in a job."""
        with self._loading:
            if self._labeller is None:
                labeller = labelling.default_labeller()
                # Whatever else parsing loads on first use is loaded now too.
                list(pipeline.parse([Reference("Knuth, D. E. (1984). The TeXbook.")], labeller))
                self._labeller = labeller
            return self._labeller
