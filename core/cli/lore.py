"""`saga lore`: manage the author's notes on the world."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from core.cli import options
from core.cli.output import say, show_json, show_table, text
from core.errors import InputError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.lorebook.merge import ConversionNote
    from core.story.lore import LoreEntry

commands = typer.Typer(help="Keep notes on the world, for scenes that touch on them.", no_args_is_help=True)

_TITLES_SHOWN = 6

Name = Annotated[str, Argument(metavar="ENTRY", help="The entry's id or title.")]
Title = Annotated[str | None, Option("--title", metavar="T", help="The entry's title.")]
Kind = Annotated[
    str | None,
    Option("--type", metavar="TYPE", help="Character, Location, Item, Concept, Rule, Organization or Event."),
]
Content = Annotated[str | None, Option(metavar="TEXT", help="What the model is told, in Markdown.")]
ContentFile = Annotated[Path | None, Option(metavar="FILE", help="Read the content from a file.")]
Secrets = Annotated[str | None, Option(metavar="TEXT", help="Notes that no model ever sees.")]
Aliases = Annotated[list[str] | None, Option("--alias", metavar="NAME", help="Another name. May be repeated.")]
Keywords = Annotated[list[str] | None, Option("--keyword", metavar="KEY", help="A word or /regex/ that triggers it.")]
AndKeys = Annotated[list[str] | None, Option("--and-keyword", metavar="KEY", help="All of these must be there too.")]
AnyKeys = Annotated[list[str] | None, Option("--any-keyword", metavar="KEY", help="One of these must be there too.")]
NotKeys = Annotated[list[str] | None, Option("--not-keyword", metavar="KEY", help="None of these may be there.")]
Priority = Annotated[int | None, Option(metavar="N", help="From 1 to 10 (5). Higher ones are included first.")]
Locked = Annotated[bool | None, Option("--locked/--unlocked", help="A locked entry goes into every scene.")]
Enabled = Annotated[bool | None, Option("--enabled/--disabled", help="A disabled entry is kept, and never used.")]
FromChapter = Annotated[int | None, Option(metavar="CH", help="The first chapter that may use it. 0 is no limit.")]


@commands.command()
def add(
    context: typer.Context,
    name: Annotated[str | None, Argument(metavar="TITLE", help="The entry's title.")] = None,
    title: Annotated[str | None, Option("--title", metavar="T", help="The same, as an option.")] = None,
    kind: Kind = None,
    content: Content = None,
    content_file: ContentFile = None,
    secrets: Secrets = None,
    aliases: Aliases = None,
    keywords: Keywords = None,
    and_keywords: AndKeys = None,
    any_keywords: AnyKeys = None,
    not_keywords: NotKeys = None,
    priority: Priority = None,
    locked: Locked = None,
    enabled: Enabled = None,
    from_chapter: FromChapter = None,
    json: options.Json = False,
) -> None:
    """Add an entry. It is used in scenes that mention its title, an alias or a keyword."""
    from core.operations import lore

    if (name is None) == (title is None):
        raise InputError("An entry needs one title: `saga lore add TITLE --content TEXT`.")
    with options.open_book(context) as project:
        entry = lore.add(project, _fields(context.params) | {"title": title if name is None else name})
    _show_entry(entry, "Added {}.", json)


@commands.command("list")
def list_entries(
    context: typer.Context,
    name: Annotated[str | None, Argument(metavar="[ENTRY]", help="Show all of this one entry.")] = None,
    json: options.Json = False,
) -> None:
    """List the entries, or show one."""
    from core.operations import lore

    with options.open_book(context) as project:
        listed = lore.entries(project, name)
    _show_entries(listed, "The lorebook is empty. `saga lore add` and `saga lore import` fill it.", json)
    if name is not None and not json:
        say("\n", listed[0].content_md)
        if listed[0].secrets_md:
            say(text("\nSecrets, which no model sees:\n", "dim"), listed[0].secrets_md)


@commands.command()
def edit(
    context: typer.Context,
    name: Name,
    title: Title = None,
    kind: Kind = None,
    content: Content = None,
    content_file: ContentFile = None,
    secrets: Secrets = None,
    aliases: Aliases = None,
    keywords: Keywords = None,
    and_keywords: AndKeys = None,
    any_keywords: AnyKeys = None,
    not_keywords: NotKeys = None,
    priority: Priority = None,
    locked: Locked = None,
    enabled: Enabled = None,
    from_chapter: FromChapter = None,
    json: options.Json = False,
) -> None:
    """Change the fields that you name. A list is replaced as a whole, and --alias '' empties one."""
    from core.operations import lore

    with options.open_book(context) as project:
        entry, changed = lore.edit(project, name, _fields(context.params))
    _show_entry(entry, "Changed {}." if changed else "{} is like that already, so nothing changed.", json)


@commands.command()
def remove(context: typer.Context, name: Name, json: options.Json = False) -> None:
    """Remove an entry. Its text stays in the book's history."""
    from core.operations import lore

    with options.open_book(context) as project:
        entry = lore.remove(project, name)
    _show_entry(entry, "Removed {}.", json)


@commands.command("import")
def import_lorebook(
    context: typer.Context,
    file: Annotated[Path, Argument(metavar="FILE", help="JSON, or a PNG image that holds it.")],
    character: Annotated[bool, Option("--character", help="Also make an entry of a card's character.")] = False,
    replace_edits: Annotated[bool, Option("--replace-edits", help="Take the file's wording over your edits.")] = False,
    json: options.Json = False,
) -> None:
    """Read SillyTavern World Info, a character card, a NovelAI lorebook or SAGA's own JSON."""
    from core.operations import lore

    with options.open_book(context) as project:
        report = lore.import_file(project, file, with_character=character, replace_edits=replace_edits)
    if json:
        show_json(report)
        return
    counts = f"{len(report.added):,} added, {len(report.updated):,} updated, {len(report.unchanged):,} already there"
    say(f"Read {file} as {report.format}: {counts}.")
    if report.updated:
        say(f"Updated: {_first_titles(report.updated)}")
    if report.kept:
        say(f"Your edits are kept in: {_first_titles(report.kept)}")
        say("To take the file's wording instead, import it with --replace-edits.")
    _show_notes(report.notes)


@commands.command()
def export(
    context: typer.Context,
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write it.")],
    form: Annotated[str, Option("--format", metavar="NAME", help="saga, or sillytavern for World Info.")] = "saga",
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Write the lorebook to a JSON file. SAGA's own format holds the secrets too."""
    from core.operations import lore

    with options.open_book(context) as project:
        report = lore.export_file(project, file, form, force=force)
    if json:
        show_json(report)
    else:
        say(f"Wrote {counted(report.entries, 'entry', 'entries')} to {file}.")
        _show_notes(report.notes)


@commands.command("test")
def test_triggers(
    context: typer.Context,
    passage: Annotated[str, Argument(metavar="TEXT", help="A passage, as a scene might have it.")],
    chapter: Annotated[int | None, Option(metavar="CH", min=1, help="As in this chapter, not at the end.")] = None,
    json: options.Json = False,
) -> None:
    """Show which entries a text triggers, in the order that they are added to the prompt."""
    from core.operations import lore

    with options.open_book(context) as project:
        listed, left_out = lore.called_up(project, passage, chapter)
    _show_entries(listed, "This text triggers no entry.", json)
    for title, reason in left_out:
        say(f"Left out {title}: {reason}.", style="yellow", stderr=json)


def _fields(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of an entry that the options of `add` or `edit` state."""
    from core.storage.files import read_outside_text

    names = {"kind": "type", "content": "content_md", "secrets": "secrets_md"}
    plain = ("title", "priority", "locked", "enabled", *names)
    fields = {names.get(name, name): given[name] for name in plain if given[name] is not None}
    if given["content_file"] is not None:
        if "content_md" in fields:
            raise InputError("Give --content or --content-file, not both.")
        fields["content_md"] = read_outside_text(Path(given["content_file"])).strip()
    if given["from_chapter"] is not None:
        fields["from_chapter"] = given["from_chapter"] or None
    if given["aliases"]:
        fields["aliases"] = given["aliases"]
    if triggers := {name: keys for name, keys in given.items() if name.endswith("keywords") and keys}:
        fields["triggers"] = triggers
    return fields


def _show_entry(entry: "LoreEntry", message: str, json: bool) -> None:
    if json:
        show_json(entry.model_dump(mode="json"))
    else:
        say(message.format(f"{entry.title} ({entry.id})"))


def _show_entries(entries: Sequence["LoreEntry"], if_none: str, json: bool) -> None:
    if json:
        show_json([entry.model_dump(mode="json") for entry in entries])
    elif entries:
        rows = ((e.id, e.title, e.type, e.priority, _describe_triggers(e), _describe_state(e)) for e in entries)
        show_table(("Id", "Title", "Type", ">Priority", "Also triggered by", ""), rows)
    else:
        say(if_none)


def _describe_triggers(entry: "LoreEntry") -> str:
    triggers = entry.triggers
    lists = {
        "": entry.aliases + triggers.keywords,
        "with all of ": triggers.and_keywords,
        "with one of ": triggers.any_keywords,
        "without ": triggers.not_keywords,
    }
    return "; ".join(label + ", ".join(keys) for label, keys in lists.items() if keys)


def _describe_state(entry: "LoreEntry") -> str:
    marks = {
        "locked": entry.locked,
        "disabled": not entry.enabled,
        f"from chapter {entry.from_chapter}": entry.from_chapter,
        "has secrets": entry.secrets_md,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def _show_notes(notes: Sequence["ConversionNote"]) -> None:
    for note in notes:
        say("- ", note.note, text(f" ({_first_titles(note.entries)})" if note.entries else "", "dim"))


def _first_titles(titles: Sequence[str]) -> str:
    more = len(titles) - _TITLES_SHOWN
    return ", ".join(titles[:_TITLES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
