"""Show a run's progress in the terminal, and ask before long paid work."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer
from rich.cells import cell_len

from core.cli.output import console, say, show_bytes, text
from core.errors import CapError, StoppedError
from core.operations.system_errors import explained
from core.progress import LogMessage, Progress, ProgressEvent, ProseArrived
from core.text.plural import counted
from core.text.printable import printable

if TYPE_CHECKING:
    from core.estimate import Estimate

_PIECE = re.compile(r"\n|[^\S\n]*(?:[!-~\u00a1-\u2e7f]+|\S)|[^\S\n]+")
_PROSE_WIDTH = 100


class TerminalProgress(Progress):
    """Prints steps and notices on stderr and, with `show_prose`, prose on stdout as it arrives."""

    def __init__(self, *, show_prose: bool = False) -> None:
        self._show_prose = show_prose
        self._width = min(_PROSE_WIDTH, console().width - 1) if sys.stdout.isatty() else None
        self._column = 0
        self._lock = threading.Lock()

    def emit(self, event: ProgressEvent) -> None:
        with self._lock:
            if isinstance(event, LogMessage):
                mark, style = ("!", "yellow") if event.is_notice else ("•", "cyan")
                say(text(f"{mark} {event.text}", style), stderr=True)
            elif isinstance(event, ProseArrived) and self._show_prose:
                shown = "".join(map(self._wrapped, _PIECE.findall(printable(event.text))))
                show_bytes(shown.encode(sys.stdout.encoding, "replace"))

    def _wrapped(self, piece: str) -> str:
        self._column = 0 if piece == "\n" else self._column + cell_len(piece)
        if self._width and self._column > self._width:
            self._column = cell_len(piece.lstrip())
            return f"\n{piece.lstrip()}"
        return piece


@contextmanager
def interruptible_run(
    *, show_prose: bool, resume_command: str = "`saga resume` or the same command"
) -> Iterator[Progress]:
    """Give a TerminalProgress for a run, and say how to resume if it stops.

    Ctrl-C ends the process at once. Every step is safe against that, so no request in flight is waited for.
    """
    advice = f"Finished steps are kept. {resume_command} continues from there."

    def stop(*_: object) -> None:
        os.write(2, f"\nStopped. {advice}\n".encode())
        os._exit(StoppedError.exit_code)

    previous = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with explained():
            yield TerminalProgress(show_prose=show_prose)
    except CapError as error:
        raise StoppedError(f"{error}\n{advice.removesuffix('.')}, if you give a higher cap.") from error
    except StoppedError as error:
        raise StoppedError(f"{error}\n{advice}") from error
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def can_ask() -> bool:
    """Tell whether someone is at the terminal to answer a question."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def confirm_estimate(yes: bool) -> Callable[["Estimate"], bool]:
    """Make the callback that shows a run's estimate, and asks before a long paid one.

    With nobody to ask, it shows only that of a long or priced run, and goes ahead: the author asked for this work.
    """

    def confirm(estimate: "Estimate") -> bool:
        work = counted(estimate.chapters, "chapter") if estimate.chapters else "this run"
        if can_ask() or estimate.is_long or estimate.cost:
            say(f"Estimate for {work}, before any fixes: {estimate}.", stderr=True)
        return yes or not (estimate.needs_consent and can_ask()) or typer.confirm("Go ahead?", err=True)

    return confirm


def sweep_consent(yes: bool) -> Callable[["Estimate"], bool]:
    """Make the callback that asks before a paid model checks a long book against the author's edits.

    With nobody to ask it refuses, and the check waits for a later `saga sync`.
    """

    def consent(estimate: "Estimate") -> bool:
        return yes or (
            can_ask() and typer.confirm(f"Checking the book against your edits takes {estimate}. Go ahead?", err=True)
        )

    return consent
