"""Print text, tables and JSON. Text from a book or a model is only ever text: never markup, never a control code."""

import os
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn

import orjson

from core.errors import SagaError, StoppedError
from core.text.printable import printable

if TYPE_CHECKING:  # Rich is slow to import, and JSON needs none of it.
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.table import Table
    from rich.text import Text

_GAP = "  "
_MANY_ROWS = 100
_NARROWEST = 12

Rows = Sequence[Sequence["str | Text"]]
_PIPED_WIDTH = 160
_READING_WIDTH = 120
_AS_BY_SIGPIPE = 141
_held: ContextVar["tuple[Console, list[Segment]] | None"] = ContextVar("held", default=None)


def console(*, stderr: bool = False) -> "Console":
    """Make a Rich console that reads no markup, and has a fixed width in a pipe."""
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    out = Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=_PIPED_WIDTH if piped else None)
    out.on_broken_pipe = exit_on_broken_pipe  # type: ignore[method-assign]
    return out


def exit_on_broken_pipe() -> NoReturn:
    """Exit as SIGPIPE would. Rich and Typer would exit with 1, which means that errors were found."""
    os._exit(_AS_BY_SIGPIPE)


def text(value: object, style: str = "") -> "Text":
    """Make styled text of any value, with control codes made harmless."""
    from rich.text import Text

    return Text(printable(str(value)), style)


def say(*parts: "str | Text", style: str = "", stderr: bool = False, indent: int = 0) -> None:
    """Print a line, wrapped in a terminal and left whole in a pipe."""
    from rich.segment import Segment, Segments
    from rich.text import Text

    out, held = (not stderr and _held.get()) or (console(stderr=stderr), None)
    line = Text.assemble(*(text(part) if isinstance(part, str) else part for part in parts), style=style)
    if not out.is_terminal:
        segments = [Segment(f"{' ' * indent}{line.plain}\n".expandtabs())]
    else:
        segments = []
        for row in line.wrap(out, min(_READING_WIDTH, out.width) - indent):
            row.rstrip()
            segments += (Text(" " * indent) + row).render(out, end="\n")
    if held is None:
        out.print(Segments(segments), crop=False)
    else:
        held += segments


@contextmanager
def said_together() -> Iterator[None]:
    """Print all that is said inside at once, at the end. Line by line, a long list takes seconds."""
    from rich.segment import Segments

    out, held = console(), list["Segment"]()
    token = _held.set((out, held))
    try:
        yield
    finally:
        _held.reset(token)
        out.print(Segments(held), crop=False)


def show_json(data: object) -> None:
    """Print indented JSON on stdout."""
    show_bytes(orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def show_bytes(data: bytes) -> None:
    """Write bytes to stdout at once."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        exit_on_broken_pipe()


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table that fits the terminal. A column whose name starts with `>` is aligned right."""
    from rich.text import Text

    out = console()
    cells: Rows = [
        [text(column.lstrip(">"), "dim") for column in columns],
        *([cell if isinstance(cell, Text) else printable(_shown(cell)) for cell in row] for row in rows),
    ]
    short, widths = cells, _widths(cells)
    if _excess(widths, out.width) > 0 and len(cells) > _MANY_ROWS:
        widths = _widths(short := _folded(cells, widths, out.width))
    if _excess(widths, out.width) > 0 or any("\n" in str(cell) for row in short for cell in row):
        out.print(_wrapping_table(columns, cells[1:]))
    else:
        out.print(_fitting_table(columns, short, widths, out), crop=False)


def _fitting_table(columns: Sequence[str], rows: Rows, widths: Sequence[int], out: "Console") -> "Segments":
    """Lay out a table whose cells need no wrapping. Rich's own table takes half a second for a thousand rows."""
    from rich.cells import cell_len
    from rich.segment import Segment, Segments

    segments, styled = [], out.is_terminal
    for row in rows:
        line = ""
        for column, width, cell in zip(columns, widths, row, strict=True):
            padding = " " * (width - cell_len(shown := str(cell)))
            padded = padding + shown + _GAP if column.startswith(">") else shown + padding + _GAP
            if styled and shown and not isinstance(cell, str) and cell.style:
                segments += [Segment(line), Segment(inked := padded.rstrip(), out.get_style(cell.style))]
                line = padded[len(inked) :]
            else:
                line += padded
        segments.append(Segment(f"{line.rstrip()}\n"))
    return Segments(segments)


def _widths(rows: Rows) -> list[int]:
    from rich.cells import cell_len

    return [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]


def _excess(widths: Sequence[int], room: int) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1) - room


def _folded(rows: Rows, widths: Sequence[int], room: int) -> Rows:
    """Wrap the widest column's text onto further rows, if that alone makes the table fit."""
    from rich.cells import cell_len

    widest = widths.index(max(widths))
    if (width := widths[widest] - _excess(widths, room)) < _NARROWEST:
        return rows
    folded: list[Sequence[str | Text]] = []
    for row in rows:
        cell, blank = row[widest], [""] * len(row)
        too_long = isinstance(cell, str) and cell_len(cell) > width
        lines = textwrap.wrap(str(cell), width * len(cell) // cell_len(str(cell))) if too_long else []
        folded.append([*row[:widest], lines[0] if lines else cell, *row[widest + 1 :]])
        folded += ([*blank[:widest], line, *blank[widest + 1 :]] for line in lines[1:])
    return folded


def _wrapping_table(columns: Sequence[str], rows: Rows) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="dim")
    for column in columns:
        table.add_column(column.lstrip(">"), justify="right" if column.startswith(">") else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def show_error(error: SagaError) -> None:
    """Print an error's message on stderr."""
    say(text("Stopped: " if isinstance(error, StoppedError) else "Error: ", "bold red"), str(error), stderr=True)


def _shown(cell: object) -> str:
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)
