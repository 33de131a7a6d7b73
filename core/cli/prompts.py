"""`saga prompts`: list the prompts, and override them for one book."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_bytes, show_json, show_table
from core.errors import InputError
from core.text.printable import printable

commands = typer.Typer()

_Name = Annotated[str, typer.Argument(metavar="NAME", help="A prompt, such as scene/draft.")]


@commands.callback(invoke_without_command=True)
def prompts(context: typer.Context, json: options.Json = False) -> None:
    """List the prompts, with their variables. A copy in story/prompts/ overrides one."""
    if context.invoked_subcommand:
        return
    from core.operations.prompts import list_prompts

    with options.open_book(context) as project:
        listed = list_prompts(project)
    if json:
        show_json(listed)
    else:
        rows = (
            (each["name"], "yours" * each["overridden"], each["purpose"], ", ".join(each["variables"]))
            for each in listed["prompts"]
        )
        show_table(("Prompt", "", "What it is for", "Variables"), rows)
        for path in listed["ignored"]:
            say(f"{path} has the name of no prompt, so it is not used.", style="yellow")
        say("`saga prompts edit NAME` copies one to story/prompts/ for you to change.")
    _exit_on(listed["problems"], json)


@commands.command()
def show(context: typer.Context, name: _Name, json: options.Json = False) -> None:
    """Show a prompt as this book has it, with its variables and their fields."""
    from core.operations.prompts import show_prompt

    with options.open_book(context) as project:
        shown = show_prompt(project, name)
    if json:
        show_json(shown)
        return
    say(f"Variables: {', '.join(shown['variables'])}", stderr=True)
    say(f"Fields: {', '.join(shown['fields']) or 'none'}", stderr=True)
    show_bytes(printable(shown["text"]).encode())


@commands.command()
def edit(context: typer.Context, name: _Name, json: options.Json = False) -> None:
    """Copy a prompt to story/prompts/, and in a terminal open it in your editor."""
    from core.operations.prompts import override_prompt, prompt_problems

    with options.open_book(context) as project:
        copied = override_prompt(project, name)
        if not json:
            say(f"This book's {copied['name']} is in {copied['path']}.")
            if sys.stdin.isatty() and sys.stdout.isatty():
                _open_in_editor(copied["path"])
        problems = prompt_problems(project)
    if json:
        show_json({**copied, "problems": problems})
    _exit_on(problems, json)


@commands.command()
def reset(context: typer.Context, name: _Name, json: options.Json = False) -> None:
    """Go back to SAGA's own prompt. Your text is kept."""
    from core.operations.prompts import reset_prompt

    with options.open_book(context) as project:
        result = reset_prompt(project, name)
    if json:
        show_json(result)
    elif result["reset"]:
        say(f"{result['name']} is SAGA's own again. Your text is kept in {result['kept']}.")
    else:
        say(f"This book does not override {result['name']}, so nothing changed.")


def _open_in_editor(path: str) -> None:
    """Run the editor that the environment names. A book's own settings never choose it."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        command = f'{editor} "{path}"' if os.name == "nt" else [*shlex.split(editor), path]
        subprocess.run(command, check=False)
    except (OSError, ValueError) as error:
        raise InputError(f"The editor {editor} did not start. Set EDITOR, or open {path} yourself.") from error


def _exit_on(problems: Sequence[Mapping[str, Any]], json: bool) -> None:
    for problem in () if json else problems:
        say(problem["message"], style="red", stderr=True)
    if problems:
        raise typer.Exit(InputError.exit_code)
