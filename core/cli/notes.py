"""`saga note` and `saga voice`: give the model direction for what it writes next."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, show_table
from core.cli.progress import TerminalProgress
from core.errors import InputError
from core.text.plural import counted

commands = typer.Typer()


@commands.command()
def note(
    context: typer.Context,
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CH] [TEXT]", help="Without CH, it is for all that is still to be written."),
    ] = None,
    onward: Annotated[bool, typer.Option("--onward", help="For CH and all chapters after it.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the notes left at CH, or all.")] = False,
    json: options.Json = False,
) -> None:
    """Leave direction for a chapter, or for all that follow. Without a text, list the notes."""
    from core.operations import directions

    words, progress = given or [], TerminalProgress()
    number = int(words.pop(0)) if words and words[0].isdecimal() and len(words[0]) < 10 else None
    if words and clear:
        raise InputError("--clear takes no text. To remove one note of several, edit story/outline.yaml.")
    with options.open_book(context) as project:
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
        say(f"Noted for chapter {_chapter_span(notes[0])}.{later}")
    elif not notes:
        say("There are no such notes.")
    elif clear:
        say(f"Removed {counted(len(notes), 'note')}.")
    else:
        show_table(("Chapter", "Note"), ((_chapter_span(each), each["text"]) for each in notes))


@commands.command()
def voice(
    context: typer.Context,
    sample: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A page or two of your prose, as text.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the sample.")] = False,
    json: options.Json = False,
) -> None:
    """Set the voice with a sample of your own prose, or show the sample."""
    from core.operations.directions import set_voice

    if sample and clear:
        raise InputError("Give a file or --clear, and not both.")
    with options.open_book(context) as project:
        if sample or clear:
            set_voice(project, TerminalProgress(), sample)
        text = project.story.load().bible.voice_sample
    if json:
        show_json({"voice_sample": text})
    elif sample:
        say(f"Scenes will follow the voice of these {len(text):,} characters. They are in story/bible.yaml.")
    else:
        say(text or "The book has no sample of your voice. `saga voice FILE` gives it one.")


def _chapter_span(note: Mapping[str, Any]) -> str:
    return f"{note['chapter']}{' onward' * note['onward']}"
