"""The pretrained BiLSTM that turns each token into a vector, run by onnxruntime."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from citex_gui.labelling.token_features import TokenFeatures
from citex_gui.labelling.tokens import Tokens

Matrix = NDArray[np.float32]


class Encoder:
    def __init__(self, path: Path) -> None:
        self._path = path
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole chunks run side by side instead
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, providers=["CPUExecutionProvider"]
        )
        notes = self._session.get_modelmeta().custom_metadata_map
        self.width = int(notes["width"])
        self._features = TokenFeatures(notes["word_pieces"].split("\n"))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the encoder, and so tells when weights fitted on it are stale."""
        return sha256(self._path.read_bytes()).hexdigest()[:16]

    def encode(self, references: Sequence[Tokens]) -> list[Matrix]:
        """One matrix a reference, with a row a token. Threads may call this at once.

        The graph runs each reference alone: in a true batch, 8-bit scales are shared, and a
        result would depend on its neighbours.
        """
        inputs = [self._features.of(tokens.pieces) for tokens in references if tokens.pieces]
        encoded = iter(self._session.run(None, {"references": inputs})[0] if inputs else ())
        empty = np.zeros((0, self.width), np.float32)
        return [next(encoded) if tokens.pieces else empty for tokens in references]
