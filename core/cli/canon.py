"""`saga canon`: list and correct what is true in the story."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.findings import describe_location, warn_if_unsynced
from core.cli.output import say, show_bytes, show_json, show_table, text
from core.cli.progress import can_ask
from core.errors import InputError
from core.story.position import END
from core.story.relations import EntityType
from core.story.thread_plan import THREADS_FILE
from core.text.plural import counted
from core.text.printable import printable

commands = typer.Typer(help="Look at what is true in the story, and correct it.", no_args_is_help=True)

Since = Annotated[
    str | None,
    typer.Option("--at", metavar="CH[:SCENE]", help="Known from the start of this scene; 0 for always (from now on)."),
]
Name = Annotated[str, typer.Argument(help="A person, place or thing, by any of its names.")]
OfType = Annotated[str | None, typer.Option("--type", metavar="TYPE", help="Its type, if two have that name.")]
_UNDO = "`saga undo` undoes that."
_GUESS = " (guessed)"


@commands.command()
def entities(context: typer.Context, at: options.At = None, json: options.Json = False) -> None:
    """List the people, places and things, with their aliases."""
    from core.operations import canon

    with options.open_book(context) as project:
        listed = canon.entities(project, canon.position(project, at) or END)
    if json:
        show_json(listed)
    else:
        rows = ((row["name"], row["type"] + _GUESS * ("guessed" in row), ", ".join(row["aliases"])) for row in listed)
        show_table(("Name", "Type", "Aliases"), rows)


@commands.command()
def facts(context: typer.Context, at: options.At = None, json: options.Json = False) -> None:
    """List the facts that are true, each with its quote."""
    from core.operations import canon

    with options.open_book(context) as project:
        listed = canon.facts(project, canon.position(project, at) or END)
    if json:
        show_json(listed)
    else:
        _show_facts(listed)


@commands.command()
def show(
    context: typer.Context, name: Name, kind: OfType = None, at: options.At = None, json: options.Json = False
) -> None:
    """Show one person, place or thing: its names, lore and facts, and where it appears."""
    from dataclasses import asdict

    from core.operations import canon
    from core.operations.entities import show_entity

    with options.open_book(context) as project:
        found = show_entity(project, name, _type(kind), canon.position(project, at) or END)
    if json:
        show_json(asdict(found) | {"lore": [entry.model_dump(mode="json") for entry in found.lore]})
        return
    say(f"{found.name}, {found.type}{_GUESS * found.guessed}", style="bold")
    chapters = dict.fromkeys(str(each.chapter) for each in found.appearances)
    lines = {
        "Also called": [each.name + _GUESS * each.guessed for each in found.aliases],
        "Lore": [entry.title for entry in found.lore],
        "In chapters": list(chapters),
    }
    for label, items in lines.items():
        if items:
            say(f"{label}: {', '.join(items)}")
    _show_facts(found.facts) if found.facts else say("The canon has no facts about it.")


@commands.command()
def threads(context: typer.Context, json: options.Json = False) -> None:
    """List the plot threads, and whether each clue and reveal is planned, confirmed or missing."""
    from core.operations import threads as operations

    with options.open_book(context) as project:
        listed = operations.threads(project)
        warn_if_unsynced(project)
    if json:
        show_json(listed)
    elif not listed:
        say(f"The book has no threads. Plan some in {THREADS_FILE}.")
    for thread in () if json else listed:
        found = "" if thread["planned"] else f" (found in the prose, {'open' if thread['open'] else 'paid off'})"
        say(f"{thread['name']}{found}{': ' + thread['truth'] if thread['truth'] else ''}", style="bold")
        for point in (*thread["clues"], *filter(None, [thread["reveal"]])):
            what = "Clue" if point["kind"] == "clue" else "Reveal" if thread["truth"] else "Pay-off"
            words = "" if what == "Reveal" else f": {point['text']}"
            if thread["planned"]:
                style = "red" if point["state"] == "missing" else ""
                say(f"{what} in chapter {point['chapter']}, {point['state']}{words}", style=style, indent=2)
            if point["quote"]:
                say(f"{point['location']}: {point['quote']}", style="italic", indent=4)
        if thread["planned"] and not thread["reveal"]:
            what = "revealed" if thread["truth"] else "paid off"
            say(f"Not {what} yet.", indent=2)
        for each in thread["spoiled"]:
            harm = "Given away" if each["kind"] == "told" else "Ruled out"
            say(f"{harm} at {each['location']}: {each['quote']}", style="red", indent=2)
    if not json and any(p and p["state"] == "unread" for each in listed for p in (*each["clues"], each["reveal"])):
        say("`saga check --deep` looks for those that are unread.")


@commands.command()
def secrets(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A thread's name, or a part of it (all).")] = None,
    at: options.At = None,
    json: options.Json = False,
) -> None:
    """Say who knows each secret, and since when."""
    from core.operations import canon
    from core.operations import threads as operations

    with options.open_book(context) as project:
        listed = operations.secrets(project, name, canon.position(project, at))
        warn_if_unsynced(project)
    if json:
        show_json(listed)
    elif not listed:
        say(f"The book has no secrets. A thread in {THREADS_FILE} is one if it has a `truth`.")
    for secret in () if json else listed:
        say(f"{secret['name']}: {secret['truth']}", style="bold")
        for each in secret["known_to"]:
            since = f"from chapter {each['chapter']}" if each["chapter"] else "from the start"
            say(f"{each['name']} knows, {since}{': ' + each['quote'] if each['quote'] else '.'}", indent=2)
        if not secret["known_to"]:
            say("Nobody in the story knows.", indent=2)
        say("The reader knows." if secret["reader_knows"] else "The reader does not know yet.", indent=2)


@commands.command()
def add(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(help="Who or what it is about.")],
    relation: Annotated[str, typer.Argument(help="Any, such as status, eye_colour, OWNS or OWES.")],
    other: Annotated[str, typer.Argument(metavar="OBJECT", help="A value, or another entity.")],
    since: Since = None,
    kind: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="The subject's type, if it is new.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Add a fact of your own. At a terminal, it asks before it takes a name for a new one."""
    from core.operations import canon, edit_facts

    with options.open_book(context) as project:
        at = canon.position(project, since, scene=1)
        fact = _confirming_names(
            lambda new: edit_facts.add(project, subject, relation, other, at, kind, new_names=new), json
        )
    show_json(fact) if json else _say_added(fact)


@commands.command()
def retract(
    context: typer.Context,
    fact_id: Annotated[str, typer.Argument(metavar="ID", help="From `canon facts`.")],
    json: options.Json = False,
) -> None:
    """Remove a fact from the canon. Any fact that it had replaced is true again."""
    from core.operations import edit_facts

    with options.open_book(context) as project:
        fact = edit_facts.retract(project, fact_id)
    if json:
        show_json(fact)
        return
    say(f"Retracted: {fact['text']}. {_UNDO}")
    if fact["restated"]:
        say(f"The book says so elsewhere too: {', '.join(fact['restated'])}.", style="yellow")


@commands.command()
def merge(
    context: typer.Context,
    alias: Annotated[str, typer.Argument(help="The name that becomes an alias.")],
    name: Annotated[str, typer.Argument(help="The name that is kept.")],
    since: Since = None,
    json: options.Json = False,
) -> None:
    """Make two names one entity."""
    from core.operations import canon, edit_entity

    with options.open_book(context) as project:
        fact = edit_entity.merge(project, alias, name, canon.position(project, since, scene=1))
    show_json(fact) if json else _say_added(fact)


@commands.command()
def split(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The name to separate.")],
    other: Annotated[str | None, typer.Argument(help="Separate it from this name only.")] = None,
    json: options.Json = False,
) -> None:
    """Undo the merges of a name."""
    from core.operations import edit_entity

    with options.open_book(context) as project:
        links = edit_entity.split(project, name, other)
    if json:
        show_json(links)
    else:
        pairs = dict.fromkeys(f"{link['entity_name']} and {link['target_entity']}" for link in links)
        say(f"Separated {'; '.join(pairs)}. {_UNDO}")


@commands.command()
def new(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="Its name.")],
    kind: Annotated[str, typer.Option("--type", metavar="TYPE", help="Such as Location or Item.")] = "Character",
    json: options.Json = False,
) -> None:
    """Add a person, with a blank sheet, or a place or thing."""
    from core.operations.edit_entity import add_entity
    from core.operations.entity_index import entity_type

    with options.open_book(context) as project:
        entity = add_entity(project, name, entity_type(kind))
    show_json(entity._asdict()) if json else say(f"Added {entity.name}. {_UNDO}")


@commands.command()
def retype(
    context: typer.Context,
    name: Name,
    new_type: Annotated[str, typer.Argument(metavar="TYPE", help="Such as Character, Location or Item.")],
    kind: OfType = None,
    json: options.Json = False,
) -> None:
    """Change an entity's type, or confirm one that was guessed."""
    from core.operations.edit_entity import change_type
    from core.operations.entity_index import entity_type, one_of

    with options.open_book(context) as project:
        entity = change_type(project, name, entity_type(new_type), _type(kind))
    show_json(entity._asdict()) if json else say(f"{entity.name} is {one_of([entity.type])}. {_UNDO}")


@commands.command()
def delete(context: typer.Context, name: Name, kind: OfType = None, json: options.Json = False) -> None:
    """Delete an entity with its aliases, facts, sheet and lore entries. The prose stays as it is."""
    from core.operations.edit_entity import delete_entity

    with options.open_book(context) as project:
        entity = delete_entity(project, name, _type(kind))
    show_json(entity._asdict()) if json else say(f"Deleted {entity.name}. {_UNDO}")


@commands.command()
def rebuild(context: typer.Context, json: options.Json = False) -> None:
    """Rebuild the graph from the book's own records."""
    from core.operations import canon

    with options.open_book(context) as project:
        result = canon.rebuild(project)
    if json:
        show_json(result)
    else:
        sizes = f"{counted(result['entities'], 'entity', 'entities')} and {counted(result['facts'], 'fact')}"
        say(f"Rebuilt the graph on {result['backend']}: {sizes}.")


@commands.command()
def export(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A .graphml or .json file (standard output).")] = None,
    form: Annotated[str | None, typer.Option("--format", metavar="F", help="graphml or json.")] = None,
    at: options.At = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Write the graph as GraphML or JSON."""
    from core.operations import canon

    if json and file is None and (form or "json").lower() != "json":
        raise InputError(f"--json keeps standard output for JSON. Name a file for --format {form}, or drop --json.")
    with options.open_book(context) as project:
        position = canon.position(project, at) or END
        if file is None:
            show_bytes(canon.export(project, form or "json", position))
            return
        canon.export_to(project, file, form, position, force=force)
    show_json({"path": printable(str(file))}) if json else say(f"Wrote {file}.")


def _type(kind: str | None) -> EntityType | None:
    from core.operations.entity_index import entity_type

    return entity_type(kind) if kind else None


def _confirming_names(state: Callable[[dict[str, EntityType] | None], dict[str, Any]], json: bool) -> dict[str, Any]:
    """State a fact, and ask about each name in it that is new. A script cannot be asked, and is taken at its word."""
    from core.operations.entity_index import NewNameError, one_of

    confirmed: dict[str, EntityType] | None = {} if can_ask() and not json else None
    while True:
        try:
            return state(confirmed)
        except NewNameError as new:
            like = f" It has {' and '.join(new.similar)}." if new.similar else ""
            question = f"The book has no {new.name}.{like} Add it as {one_of(new.types[:1])}?"
            if not typer.confirm(printable(question), err=True):
                raise InputError("Nothing was added.") from new
            confirmed = {**(confirmed or {}), new.name: new.types[0]}


def _show_facts(listed: list[dict[str, Any]]) -> None:
    def standing(row: dict[str, Any]) -> str:
        is_plain = row["confirmed"] or row["authority"] == "pending"
        return str(row["authority"]) if is_plain else "guessed" if "guessed" in row else "by rules"

    rows = (
        (
            row["id"],
            describe_location(row.get("source", "").partition(":scene")[0]) or f"{row['chapter']}:{row['scene']}",
            row["text"],
            standing(row),
            text(row["evidence_quote"], "italic"),
        )
        for row in listed
    )
    show_table(("Id", "From", "Fact", "Standing", "Quote"), rows)


def _say_added(fact: dict[str, Any]) -> None:
    chapter, scene = fact["chapter"], fact["scene"]
    opening = f"from chapter {chapter}" if chapter else "from the start"
    when = f"after chapter {chapter}, scene {scene}" if scene else opening
    say(f"{fact['text']}, {when} ({fact['id']}). {_UNDO}")
