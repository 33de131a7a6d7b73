"""Assemble the `saga` command. Each command imports its operation when it runs, so that starting is quick."""

import io
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from core.cli import (
    arrange,
    ask,
    canon,
    check,
    conflicts,
    context,
    doctor,
    export,
    import_manuscript,
    keys,
    locks,
    lore,
    maintenance,
    mcp,
    notes,
    prompts,
    rename,
    retcon,
    review,
    revise,
    rewrite,
    serve,
    status,
    sync,
    undo,
    versions,
    write,
)
from core.cli.output import show_error
from core.errors import SagaError
from core.operations.system_errors import explained

app = typer.Typer(
    name="saga",
    help="Write a novel with a language model, and keep it consistent.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for module in (
    write,
    doctor,
    import_manuscript,
    sync,
    rewrite,
    revise,
    retcon,
    notes,
    locks,
    rename,
    status,
    versions,
    undo,
    conflicts,
    check,
    ask,
    context,
    export,
    serve,
    mcp,
    maintenance,
):
    app.add_typer(module.commands)
app.add_typer(arrange.chapter_commands, name="chapter")
app.add_typer(arrange.scene_commands, name="scene")
app.add_typer(review.commands, name="review")
app.add_typer(canon.commands, name="canon")
app.add_typer(lore.commands, name="lore")
app.add_typer(prompts.commands, name="prompts")
app.add_typer(keys.commands, name="key")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"saga {version('saga-novel')}")
        raise typer.Exit


@app.callback()
def _choose_folder(
    invocation: typer.Context,
    folder: Annotated[Path, typer.Option("-C", metavar="DIR", help="The book's folder.", show_default=False)] = Path(),
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and exit.")
    ] = False,
) -> None:
    invocation.obj = folder


@cache
def _command() -> Callable[..., object]:
    return typer.main.get_command(app)


def main(arguments: list[str] | None = None) -> None:
    """Run the command line. A SagaError is shown as a message, and sets the exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its old code page, which lacks most letters.
            is_redirected = sys.platform == "win32" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_redirected else None, errors="replace")
    try:
        with explained():
            _command()(arguments, prog_name="saga")
    except SagaError as error:
        show_error(error)
        sys.exit(error.exit_code)
