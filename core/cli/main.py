"""Assemble the `saga` command. Each command imports its operation when it runs, so that starting is quick."""

import io
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli.output import show_error
from core.errors import SagaError
from core.operations.system_errors import explained

_COMMANDS = {
    "write": ("new", "plan", "write", "resume"),
    "doctor": ("doctor",),
    "import_manuscript": ("import",),
    "sync": ("sync",),
    "rewrite": ("rewrite",),
    "revise": ("revise",),
    "retcon": ("retcon",),
    "notes": ("note", "voice"),
    "locks": ("lock", "unlock"),
    "rename": ("rename",),
    "status": ("status", "usage"),
    "versions": ("versions", "diff", "revert"),
    "undo": ("undo",),
    "conflicts": ("conflicts",),
    "check": ("check", "impact", "dismiss"),
    "ask": ("ask",),
    "context": ("context", "search"),
    "export": ("export",),
    "serve": ("serve",),
    "mcp": ("mcp",),
    "maintenance": ("verify", "gc", "backup", "restore"),
}
"""The modules of this package, in the order of the help, with the names in each one's `commands`."""
_GROUPS = {
    "chapter": ("arrange", "chapter_commands"),
    "scene": ("arrange", "scene_commands"),
    "review": ("review", "commands"),
    "canon": ("canon", "commands"),
    "lore": ("lore", "commands"),
    "prompts": ("prompts", "commands"),
    "key": ("keys", "commands"),
}
"""The commands that have subcommands, with the module and the name under which those are."""
_NAMES = {*_GROUPS, *(name for names in _COMMANDS.values() for name in names)}


@cache
def saga_command(only: str | None = None) -> Any:
    """Build the `saga` command, with every subcommand or with the module that has `only` this one.

    Building them all takes longer than some take to run.
    """
    app = typer.Typer(
        name="saga",
        help="Write a novel with a language model, and keep it consistent.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_choose_folder)
    for module, names in _COMMANDS.items():
        if only in (None, *names):
            app.add_typer(import_module(f"core.cli.{module}").commands)
    for name, (module, attribute) in _GROUPS.items():
        if only in (None, name):
            app.add_typer(getattr(import_module(f"core.cli.{module}"), attribute), name=name)
    return typer.main.get_command(app)


def _named_command(arguments: list[str]) -> str | None:
    """Return the command that the arguments start with, after any `-C DIR`."""
    rest = arguments[2:] if arguments[:1] == ["-C"] else arguments
    return rest[0] if rest and rest[0] in _NAMES else None


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"saga {version('saga-novel')}")
        raise typer.Exit


def _choose_folder(
    invocation: typer.Context,
    folder: Annotated[Path, typer.Option("-C", metavar="DIR", help="The book's folder.", show_default=False)] = Path(),
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and exit.")
    ] = False,
) -> None:
    invocation.obj = folder


def main(arguments: list[str] | None = None) -> None:
    """Run the command line. A SagaError is shown as a message, and sets the exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its old code page, which lacks most letters.
            is_redirected = sys.platform == "win32" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_redirected else None, errors="replace")
    try:
        with explained():
            saga_command(_named_command(sys.argv[1:] if arguments is None else arguments))(arguments, prog_name="saga")
    except SagaError as error:
        show_error(error)
        sys.exit(error.exit_code)
