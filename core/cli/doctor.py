"""`saga doctor`: test the settings and the models."""

import typer

from core.cli import options
from core.cli.output import say, show_json, text
from core.cli.progress import TerminalProgress

commands = typer.Typer()


@commands.command("doctor")
def doctor_command(context: typer.Context, model: options.Model = None, json: options.Json = False) -> None:
    """Test the settings, each model and how well it reads continuity, and say what to fix."""
    from core.operations.doctor import doctor

    found = doctor(context.obj, options.setting_overrides(context.params), TerminalProgress())
    healthy = all(diagnosis.ok for diagnosis in found)
    if json:
        show_json({"ok": healthy, "checks": found})
    else:
        marks = {True: text("ok", "green"), False: text("fix", "bold red")}
        for diagnosis in found:
            mark = marks[diagnosis.ok] if diagnosis.advisable else text("weak", "yellow")
            say(mark, text(f" {diagnosis.subject}: ", "bold"), diagnosis.detail)
    raise typer.Exit(0 if healthy else 2)
