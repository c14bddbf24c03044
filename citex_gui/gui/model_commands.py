"""The Model menu. What its commands open is in `gui.learning`, which loads at the first of them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from citex_gui.gui.jobs import Job
from citex_gui.gui.parser import InUse
from citex_gui.gui.widgets import counted, mnemonic_free
from citex_gui.project.project import Project

if TYPE_CHECKING:
    from citex_gui.gui.learning.rooms import Rooms
    from citex_gui.gui.window import Window

_Command = Callable[["Rooms"], object]


class ModelCommands:
    def __init__(self, window: "Window") -> None:
        self._window, session = window, window.session
        self._rooms: Rooms | None = None

        def can_edit() -> bool:
            return bool(session.project.entries) and not session.jobs.current

        def later(command: _Command) -> Callable[[], None]:
            return partial(self._run, command)

        add = window.commands.add
        self.learn = add(
            "&Learn from Corrections",
            later(lambda rooms: rooms.lessons.learn()),
            "Ctrl+R",
            icon="learn",
            short="Learn",
            when=can_edit,
        )
        self.parse_again = add(
            "&Parse Unchecked Again",
            later(lambda rooms: rooms.lessons.parse_again()),
            when=can_edit,
        )
        self.corrections = add("Kept &Corrections…", later(lambda rooms: rooms.corrections()))
        self.retrain = add("&Retrain…", later(lambda rooms: rooms.retrain()))
        self.manage = add("&Models…", later(lambda rooms: rooms.models()))
        self.phases = add(
            "Show &Both Phases",
            later(lambda rooms: rooms.phases()),
            when=lambda: session.project.entries,
        )
        self.lab = add("L&ab…", later(lambda rooms: rooms.lab()))
        window.status.model.clicked.connect(self.manage.trigger)
        session.model_changed.connect(self._show_model)
        session.leaving.connect(self._keep_corrections)

    def loaded(self) -> None:
        """Say which model the window has started with."""
        self._show_model()
        if problem := self._window.session.parser.problem:
            self._window.banner.complain(problem, self.manage)

    def adopt(self, in_use: InUse) -> None:
        """Use the model that the user has chosen, and offer to apply it to the open list."""
        window = self._window
        window.session.use(in_use)
        offer = self.parse_again if window.session.project.entries else None
        window.banner.tell(f"“{in_use.name}” parses what you add from now on.", offer)

    def close(self) -> None:
        if self._rooms:
            self._rooms.close()

    def _run(self, command: _Command) -> None:
        def load(_: Job) -> type["Rooms"]:
            from citex_gui.gui.learning.rooms import Rooms

            return Rooms

        def run(make: type["Rooms"]) -> None:
            self._rooms = self._rooms or make(self._window)
            command(self._rooms)

        if self._rooms:
            command(self._rooms)
        else:
            self._window.session.jobs.aside(load, run)

    def _show_model(self) -> None:
        if in_use := self._window.session.parser.in_use:
            more = f" + {counted(in_use.corrections, 'correction')}" if in_use.corrections else ""
            self._window.status.model.setText(mnemonic_free(f"Model: {in_use.name}{more}"))

    def _keep_corrections(self, project: Project) -> None:
        def keep(_: Job) -> None:
            from citex_gui.gui.learning.kept import keep_latest

            keep_latest(session.home.folder, project)

        session = self._window.session
        if project.history.has_edits:
            session.jobs.finish(keep)
