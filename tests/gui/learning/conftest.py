import json
import lzma
from itertools import islice

import pytest
import sklearn.linear_model  # noqa: F401 - loaded now, so that the limit on threads covers it
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from threadpoolctl import threadpool_limits

from citex_gui.learning import corpora, worker
from citex_gui.learning.corpora import bundled_corpora, json_lines, read_bundled


@pytest.fixture(scope="session")
def few_references(tmp_path_factory):
    folder, index = tmp_path_factory.mktemp("corpora"), []
    for corpus in bundled_corpora():
        rows = islice(read_bundled(corpus.name), 0, 200, 5)
        rows = [row._replace(reserved=at % 4 == 0) for at, row in enumerate(rows)]
        (folder / f"{corpus.name}.jsonl.xz").write_bytes(lzma.compress(json_lines(rows)))
        index.append(corpus._replace(size=len(rows))._asdict())
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")
    return folder


@pytest.fixture
def quick(few_references, monkeypatch):
    """Small bundled corpora, and training in the job's own thread."""
    monkeypatch.setattr(corpora, "resource", lambda _, name: few_references / name)
    monkeypatch.setattr(worker, "run_apart", lambda work, progress: work(progress))
    with threadpool_limits(1):
        yield


@pytest.fixture
def start_training(qtbot):
    """Click Train, and return while it is going on."""

    def start(user):
        user.menu("Model", "Retrain…")
        dialog = user.dialog
        QTest.mouseClick(dialog.main_button, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(dialog.cancel.isVisible)
        return dialog

    return start
