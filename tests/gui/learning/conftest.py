import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.learning.conftest import quick, small_corpora  # noqa: F401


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
