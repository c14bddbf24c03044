"""The walk through a list: next doubtful, mark as checked, and on."""

from collections import deque
from functools import partial

from citex_gui.gui.commands import Commands
from citex_gui.gui.listing import Listing
from citex_gui.gui.session import Session
from citex_gui.gui.status import Status
from citex_gui.gui.workbench import Workbench
from citex_gui.project import edits
from citex_gui.project.review import review_order
from citex_gui.project.rows import State


class ReviewCommands:
    def __init__(
        self,
        commands: Commands,
        session: Session,
        listing: Listing,
        bench: Workbench,
        status: Status,
    ) -> None:
        self._session, self._listing, self._status = session, listing, status
        self._bench = bench
        # The walk keeps its order while references are corrected.
        self._walk: deque[int] = deque()
        self._walked_to = 0
        self._skipped: set[int] = set()
        listing.rearranged.connect(self._walk.clear)
        session.stepped.connect(lambda _: self._walk.clear())
        session.opened.connect(self._skipped.clear)

        def shown() -> bool:
            return bool(listing.ids)

        def selected() -> bool:
            return listing.selection.hasSelection() and not session.jobs.locked

        add = commands.add
        self.next_doubtful = add(
            "Next &Doubtful", self._next_doubtful, "Ctrl+D", icon="next", when=shown
        )
        self.check = add(
            "Mark as &Checked",
            self._check,
            "Ctrl+Return",
            "Ctrl+Enter",
            icon="checked",
            when=selected,
        )
        self.check.setToolTip("Mark as checked and move on (Space)")
        self.uncheck = add(
            "Mark as &Unchecked",
            partial(self._mark, False),
            "Ctrl+U",
            icon="unchecked",
            when=selected,
        )
        self.next = add("&Next Reference", partial(self._step, 1), "Ctrl+PgDown", when=shown)
        self.previous = add("&Previous Reference", partial(self._step, -1), "Ctrl+PgUp", when=shown)
        rows, source = (bench.list, bench.table), bench.source.view
        commands.bind(self.check.trigger, (*rows, source), "Space")
        commands.bind(source.setFocus, rows, "Return", "Enter")
        commands.bind(lambda: bench.details.form.focus(source.lit), [source], "Return", "Enter")

    def _next_doubtful(self) -> None:
        entries, current = self._session.project.entries, self._listing.current()
        if current and current.id == self._walked_to:
            self._skipped.add(current.id)
        while self._walk and entries[self._walk[0]].state is not State.DOUBTFUL:
            self._walk.popleft()
        if not self._walk:
            order = review_order(map(entries.__getitem__, self._listing.ids))
            fresh = [row_id for row_id in order if row_id not in self._skipped]
            if order and not fresh:
                self._skipped.clear()
                self._status.say(
                    "That was the last doubtful one. These are the ones you passed over."
                )
            self._walk.extend(fresh or order)
        if self._walk:
            self._walked_to = self._walk.popleft()
            self._bench.show_row(self._walked_to, self._bench.view.ScrollHint.PositionAtCenter)
        else:
            self._walked_to = 0
            where = " among those shown" if self._listing.query.narrows else ""
            self._status.say(f"No doubtful references are left{where}.")

    def _check(self) -> None:
        current = self._listing.current()
        self._mark(True)
        if not (current and self._session.project.reference(current.id).checked):
            return  # several at once, or it could not be saved
        if current.id == self._walked_to:
            self._next_doubtful()
        else:
            self._step(1)

    def _mark(self, checked: bool) -> None:
        title = "Mark as Checked" if checked else "Mark as Unchecked"
        ids = self._listing.selected_ids()
        self._session.update(title, ids, partial(edits.set_checked, checked=checked))

    def _step(self, rows: int) -> None:
        self._listing.select_row(self._listing.current_row() + rows)
