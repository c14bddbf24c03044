import os
from multiprocessing import active_children

import pytest

from citex_gui.errors import CitexError
from citex_gui.learning.worker import Status, part, run_apart, unwatched


class Cancelled(Exception):
    pass


def work(body):
    imports = (
        "import os, time\nfrom citex_gui.errors import CitexError\n"
        "from citex_gui.learning.worker import Status\n"
    )
    return Defined(f"{imports}def work(progress): {body}")


class Defined:
    """Unpickles as the function that `source` defines: the child cannot import this module."""

    def __init__(self, source):
        self.source = source

    def __reduce__(self):
        return eval, ("exec(source, globals()) or work", {"source": self.source})


def test_work_runs_in_another_process_and_reports_its_progress():
    seen = []
    pid = run_apart(work("progress(Status('Half', 0.5)); return os.getpid()"), seen.append)
    assert pid != os.getpid()
    assert Status("Half", 0.5) in seen
    assert not active_children()


def test_cancelling_stops_work_that_never_reports_again():
    def cancel(status):
        if status.stage == "Stuck":
            raise Cancelled

    with pytest.raises(Cancelled):
        run_apart(work("progress(Status('Stuck', 0)); time.sleep(600)"), cancel)
    assert not active_children()


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        ("os._exit(3)", CitexError, "stopped unexpectedly"),
        ("raise CitexError('Too few.')", CitexError, "Too few."),
        ("1 / 0", RuntimeError, "ZeroDivisionError"),
    ],
)
def test_a_failure_in_the_child_reaches_the_caller(body, error, message):
    with pytest.raises(error, match=message):
        run_apart(work(body), unwatched)


def test_a_step_reports_its_share_of_the_whole():
    seen = []
    part(seen.append, 0.5, 0.7)(Status("Step", 0.5))
    assert seen[0].steps == (600, 1000)
