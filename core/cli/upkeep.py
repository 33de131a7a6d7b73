"""Commands that look after the stored book."""

import typer

from core.cli import options as o
from core.cli.output import counted, say, show_json, text

commands = typer.Typer()


@commands.command()
def verify(context: typer.Context, json: o.Json = False) -> None:
    """Check every stored file against its checksum."""
    from core.operations.verify import verify as run_verify

    with o.book(context) as project:
        result = run_verify(project)
    if json:
        show_json({"ok": not result.problems, **vars(result)})
    else:
        for problem in result.problems:
            say(text(problem.path, "bold red"), f": {problem.problem}")
        for path in result.edited:
            say(f"You changed {path}, which is no damage.")
        verdict = f"{counted(len(result.problems), 'problem')}. Put those files back from a backup or from git"
        say(f"Checked {counted(result.checked, 'stored file')}: {verdict if result.problems else 'all sound'}.")
    raise typer.Exit(int(bool(result.problems)))
