"""How results are shown. Text from a book or a model is only ever text: never markup, never a control code."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NoReturn

import orjson

from core.errors import SagaError, StoppedError
from core.text.printable import printable

if TYPE_CHECKING:  # Rich is slow to import, and JSON needs none of it.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

_GAP = "  "
_PIPED_WIDTH = 160
_READING_WIDTH = 120
_AS_BY_SIGPIPE = 141


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    out = Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=_PIPED_WIDTH if piped else None)
    out.on_broken_pipe = end_unread  # type: ignore[method-assign]
    return out


def end_unread() -> NoReturn:
    """For when the reader of a pipe has left. Rich and Typer would exit with 1, which means that errors were found."""
    os._exit(_AS_BY_SIGPIPE)


def text(value: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(printable(str(value)), style)


def say(*parts: "str | Text", style: str = "", stderr: bool = False, indent: int = 0) -> None:
    """A line, wrapped in a terminal and left whole in a pipe."""
    from rich.text import Text

    out = console(stderr=stderr)
    line = Text.assemble(*(text(part) if isinstance(part, str) else part for part in parts), style=style)
    if not out.is_terminal:
        out.print(Text(" " * indent) + line, soft_wrap=True)
        return
    for row in line.wrap(out, min(_READING_WIDTH, out.width) - indent):
        row.rstrip()
        out.print(Text(" " * indent) + row)


def show_json(data: object) -> None:
    show_bytes(orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def show_bytes(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        end_unread()


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column whose name starts with `>` holds figures."""
    from rich.cells import cell_len
    from rich.segment import Segment, Segments
    from rich.text import Text

    heads, out = [text(column.lstrip(">"), "dim") for column in columns], console()
    cells: list[Sequence[str | Text]] = [
        heads,
        *([cell if isinstance(cell, Text) else printable(_shown(cell)) for cell in row] for row in rows),
    ]
    plain = [[str(cell) for cell in row] for row in cells]
    widths = [max(map(cell_len, column)) for column in zip(*plain, strict=True)]
    if sum(widths) + len(_GAP) * (len(widths) - 1) > out.width or any("\n" in cell for row in plain for cell in row):
        out.print(_wrapping_table(columns, cells[1:]))
        return
    # Rich's table takes half a second for a thousand rows, so one that needs no wrapping is set here.
    segments = []
    for row, texts in zip(cells, plain, strict=True):
        for column, width, cell, shown in zip(columns, widths, row, texts, strict=True):
            padding, style = " " * (width - cell_len(shown)), cell.style if isinstance(cell, Text) else ""
            padded = padding + shown + _GAP if column.startswith(">") else shown + padding + _GAP
            segments.append(Segment(padded, out.get_style(style) if style and out.is_terminal else None))
        segments[-1] = segments[-1]._replace(text=f"{segments[-1].text.rstrip()}\n")
    out.print(Segments(segments), crop=False)


def _wrapping_table(columns: Sequence[str], rows: Iterable[Sequence["str | Text"]]) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="dim")
    for column in columns:
        table.add_column(column.lstrip(">"), justify="right" if column.startswith(">") else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def complain(error: SagaError) -> None:
    say(text("Stopped: " if isinstance(error, StoppedError) else "Error: ", "bold red"), str(error), stderr=True)


def _shown(cell: object) -> str:
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)
