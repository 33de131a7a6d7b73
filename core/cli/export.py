"""`saga export`: write the book or its story bible to a file."""

from pathlib import Path
from typing import Annotated

import typer

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import TerminalProgress
from core.text.plural import counted

commands = typer.Typer()


@commands.command()
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its ending picks the format: .md, .txt, .epub, .docx.")],
    bible: Annotated[bool, typer.Option("--bible", help="Write the story bible, and not the novel.")] = False,
    through: Annotated[int | None, typer.Option(metavar="CH", help="Stop at the end of this chapter.")] = None,
    cover: Annotated[Path | None, typer.Option(metavar="IMAGE", help="A JPEG or PNG for an EPUB's cover.")] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name on the title page. It is remembered.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Write the book as Markdown, text, EPUB or a Word manuscript."""
    from core.formats.exporting.cover import MAX_COVER_BYTES
    from core.operations.export import export_to
    from core.storage.files import read_user_bytes
    from core.story.language import length_unit

    picture = read_user_bytes(cover, MAX_COVER_BYTES) if cover else None
    with options.open_book(context) as project:
        progress = TerminalProgress()
        report = export_to(
            project, progress, file, bible=bible, through=through, cover=picture, author=author, force=force
        )
        unit = length_unit(project.story.load().bible.language)
    for notice in report["notices"]:
        say(notice, style="yellow", stderr=True)
    if json:
        show_json(report)
        return
    chapters = counted(len(report["chapters"]), "chapter")
    held = f"the story bible of {chapters}" if bible else f"{chapters}, {report['length']:,} {unit}"
    say(f"Wrote {file}: {held}.")
    if report["matter"]:
        say(f"From the front and back matter in story/, it has: {', '.join(report['matter'])}.")
    if not (report["author"] or bible) and report["format"] in ("epub", "docx"):
        say("It names no author. --author NAME adds one.")
