"""Commands that direct what is written next, and guard what is written."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli import options as o
from core.cli.output import counted, say, show_json, show_table
from core.cli.progress import TerminalProgress
from core.errors import InputError

commands = typer.Typer()

_TARGETS = "A chapter, a range such as 1-10, or a field of the bible such as style."


@commands.command()
def note(
    context: typer.Context,
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CH] [TEXT]", help="Without CH, it is for all that is still to be written."),
    ] = None,
    onward: Annotated[bool, typer.Option("--onward", help="For CH and all chapters after it.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the notes left at CH, or all.")] = False,
    json: o.Json = False,
) -> None:
    """Leave direction for a chapter, or for all that follow. Without a text, list the notes."""
    from core.operations import directions

    words, progress = given or [], TerminalProgress(show_prose=False)
    number = int(words.pop(0)) if words and words[0].isdecimal() and len(words[0]) < 10 else None
    if words and clear:
        raise InputError("--clear takes no text. To remove one note of several, edit story/outline.yaml.")
    with o.book(context) as project:
        if words:
            notes = [directions.add_note(project, progress, " ".join(words), number, onward=onward)]
        elif clear:
            notes = directions.clear_notes(project, progress, number)
        else:
            notes = directions.list_notes(project, number)
        is_written = bool(words and project.chapters.by_number(notes[0]["chapter"]).version)
    if json:
        show_json(notes)
    elif words:
        later = f" It is written, so the note applies if you run `saga rewrite {notes[0]['chapter']}`." * is_written
        say(f"Noted for chapter {_reach(notes[0])}.{later}")
    elif not notes:
        say("There are no such notes.")
    elif clear:
        say(f"Removed {counted(len(notes), 'note')}.")
    else:
        show_table(("Chapter", "Note"), ((_reach(each), each["text"]) for each in notes))


@commands.command()
def voice(
    context: typer.Context,
    sample: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A page or two of your prose, as text.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Do without a sample.")] = False,
    json: o.Json = False,
) -> None:
    """Set the voice with a sample of your own prose, or show the sample."""
    from core.operations.directions import set_voice

    if sample and clear:
        raise InputError("Give a file or --clear, and not both.")
    with o.book(context) as project:
        if sample or clear:
            set_voice(project, TerminalProgress(show_prose=False), sample)
        text = project.story.load().bible.voice_sample
    if json:
        show_json({"voice_sample": text})
    elif sample:
        say(f"Scenes will follow the voice of these {len(text):,} characters. They are in story/bible.yaml.")
    else:
        say(text or "The book has no sample of your voice. `saga voice FILE` gives it one.")


@commands.command()
def lock(
    context: typer.Context,
    targets: Annotated[list[str] | None, typer.Argument(metavar="[WHAT]...", help=_TARGETS)] = None,
    json: o.Json = False,
) -> None:
    """Keep anything automatic from changing chapters or bible fields. Alone, it lists the locks."""
    _set_locks(context, targets or [], json, locked=True)


@commands.command()
def unlock(
    context: typer.Context,
    targets: Annotated[list[str], typer.Argument(metavar="WHAT...", help=_TARGETS)],
    json: o.Json = False,
) -> None:
    """Take locks off again."""
    _set_locks(context, targets, json, locked=False)


def _set_locks(context: typer.Context, targets: Sequence[str], json: bool, *, locked: bool) -> None:
    from core.operations.locks import locks, set_locks

    with o.book(context) as project:
        changed = set_locks(project, TerminalProgress(show_prose=False), targets, locked=locked) if targets else {}
        held = locks(project)
    if json:
        show_json(held)
    elif not targets:
        say(f"Locked: {_listed(held) or 'nothing'}.")
    else:
        verb = "Locked" if locked else "Unlocked"
        say(
            f"{verb} {_listed(changed)}."
            if _listed(changed)
            else f"That was {verb.lower()} already, so nothing changed."
        )


def _listed(locks: Mapping[str, Any]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(locks["chapters"]), key=lambda each: each[1] - each[0])]
    spans = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    chapters = [f"chapter{'s' * (len(locks['chapters']) > 1)} {spans}"] if spans else []
    return "; ".join([*chapters, *(f"the bible's {name}" for name in locks["fields"])])


def _reach(note: Mapping[str, Any]) -> str:
    return f"{note['chapter']}{' onward' * note['onward']}"
