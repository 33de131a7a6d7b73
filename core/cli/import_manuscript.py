"""`saga import`: make a book from an existing manuscript."""

from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, show_table, text
from core.cli.progress import confirm_estimate, interruptible_run
from core.text.plural import counted

commands = typer.Typer()


@commands.command("import")
def import_command(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Text, Markdown, DOCX, ODT, RTF, EPUB, a folder of chapters, "
            "or a project of Scrivener, novelWriter or Longform.",
        ),
    ],
    no_model: Annotated[bool, typer.Option("--no-model", help="Find only the cast and who appears where.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it would be split, and write nothing.")] = False,
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The encoding of text that is not Unicode, such as windows-1250 or shift_jis."
        ),
    ] = None,
    split_at: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Also start a chapter at each paragraph that begins so.")
    ] = None,
    split_scenes: Annotated[bool, typer.Option("--split-scenes", help="Make each scene a chapter.")] = False,
    join: Annotated[
        list[int] | None, typer.Option(metavar="CH", help="Join this chapter to the one before. It can be repeated.")
    ] = None,
    matter_as_chapters: Annotated[
        bool, typer.Option("--matter-as-chapters", help="Make chapters of the front and back matter.")
    ] = False,
    title: options.Title = None,
    language: options.Language = None,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Start a book in this folder from a manuscript that you already have."""
    from core.formats.importing.resplit import SplitOptions
    from core.operations import import_manuscript

    flags = options.setting_overrides(context.params)
    split = SplitOptions(matter_as_chapters, split_at, split_scenes, tuple(join or ()))
    report = (
        import_manuscript.preview(source, encoding, split)
        if dry_run
        else import_manuscript.import_manuscript(context.obj, source, flags, title, language, encoding, split)
    )
    if not json:
        _show(report, dry_run)
    if not (dry_run or no_model):
        with interruptible_run(show_prose=False) as progress, options.open_book(context) as project:
            from core.operations.write import plan

            plan(project, progress, confirm_estimate(yes))
    if json:
        show_json(report)
    elif not dry_run:
        say("`saga check --deep` has a model read it for continuity, and `saga write` continues the book.")


def _show(report: dict[str, Any], dry_run: bool) -> None:
    chapters = report["chapters"]
    if dry_run:
        rows = (
            (c["number"], c["title"], len(c["scene_lengths"]), c["length"], text(c["opening"], "italic"))
            for c in chapters
        )
        show_table((">#", "Title", ">Scenes", ">Length", "Opens with"), rows)
    for notice in report["notices"]:
        say(notice, style="yellow", stderr=True)
    if report["encodings"]:
        say(f"Read as {', '.join(report['encodings'])}.")
    unit = report["unit"]
    size = f"{counted(len(chapters), 'chapter')} with {sum(chapter['length'] for chapter in chapters):,} {unit}"
    if dry_run:
        say(f"It would make {size}. Nothing was written.")
    elif report["imported"]:
        say(f"Imported {size}, and found {counted(len(report['cast']), 'person', 'people')}.")
    else:
        say("This manuscript is imported already.")
    if aside := report["front_matter"] + report["back_matter"]:
        say(f"Front and back matter of {aside:,} {unit} {'would be' if dry_run else 'is'} kept in story/.")
    if report["lore"] and (dry_run or report["imported"]):
        notes = ", ".join(f"{note['title']} ({note['type']})" for note in report["lore"])
        say(f"These notes {'would become' if dry_run else 'became'} lore: {notes}.")
    _show_left_out(report["left_out"], dry_run)


def _show_left_out(items: list[dict[str, Any]], dry_run: bool) -> None:
    if not items:
        return
    say("This would be left out:" if dry_run else "This was left out:")
    for reason in dict.fromkeys(item["reason"] for item in items):
        say(f"  Because {reason}:")
        for item in (item for item in items if item["reason"] == reason):
            say(f"    {item['what']}" + (f' ("{item["opening"]}")' if item["opening"] else ""))
    if files := list(dict.fromkeys(item["kept_in"] for item in items if item["kept_in"])):
        say(f"Its text {'would be' if dry_run else 'is'} kept in {', '.join(files)}.")
