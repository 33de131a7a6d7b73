"""`saga retcon`: make a statement true throughout the book."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import options
from core.cli.diff import show_word_diff
from core.cli.findings import describe_location, show_book_coverage, show_impact, show_quote
from core.cli.output import say, show_json, text
from core.cli.progress import can_ask, confirm_estimate, interruptible_run, sweep_consent
from core.errors import InputError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.project import Project

commands = typer.Typer()

Report = Mapping[str, Any]
_KINDS = {
    "paragraph": ("paragraph", "paragraphs"),
    "story": ("field of the story files", "fields of the story files"),
    "lore": ("lore entry", "lore entries"),
    "card": ("line of a scene card", "lines of scene cards"),
    "summary": ("summary", "summaries"),
    "fact": ("fact", "facts"),
}


@commands.command()
def retcon(
    context: typer.Context,
    statement: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="What is to be true. Without it, the proposal is shown.")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Apply just what was proposed.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="With --apply: take only this change. It may be repeated.")
    ] = None,
    skip: Annotated[list[str] | None, typer.Option(metavar="ID", help="With --apply: leave this change out.")] = None,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="With --apply: also take this change, which is unsure or alters a clue."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Undo the latest retcon.")] = False,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Propose what makes TEXT true throughout the book, as one change."""
    if undo and (apply or statement is not None):
        raise InputError("Give --undo alone. It takes back the latest retcon.")
    if (only or skip or include) and not apply:
        raise InputError("--only, --skip and --include go with --apply, as in `saga retcon --apply --skip ID`.")
    from core.operations import retcon as operation

    with (
        interruptible_run(show_prose=False, resume_command="The same command") as progress,
        options.open_book(context) as project,
    ):
        if undo:
            result = operation.undo(project, progress)
        elif apply:
            chosen = {"only": only or (), "skip": skip or (), "include": include or ()}
            result = operation.apply(project, progress, statement, **chosen, consent=sweep_consent(yes))
        elif statement is None:
            result = operation.proposed(project)
        else:
            result = operation.propose(project, progress, statement, confirm_estimate(yes))
        if json:
            show_json(result)
        elif undo:
            say(f"The retcon is undone: {result['text']}")
        elif apply:
            _show_applied(project, result)
        else:
            _show_proposal(result)
            if result["changes"] and can_ask() and not yes and (taken := _ask_which(result["changes"])):
                result = operation.apply(project, progress, result["text"], only=taken, consent=sweep_consent(yes))
                _show_applied(project, result)
            elif result["changes"]:
                say("`saga retcon --apply` applies it. Add --skip ID to leave a change out, or --only ID to take one.")


def _ask_which(changes: Sequence[Report]) -> list[str]:
    """Ask which changes to apply, and return their ids. A held one is always asked about on its own."""
    question = "Apply (a)ll, choose (s)ome, or (n)ot now"
    while (answer := typer.prompt(question, "n", err=True).strip().lower()[:1]) not in ("a", "s", "n"):
        say("Type a, s or n.", stderr=True)
    taken = []
    for change in changes if answer != "n" else ():
        if is_asked := answer == "s" or change["held"]:
            _show_change(change)
        if not is_asked or typer.confirm("Take this change?", not change["held"], err=True):
            taken.append(change["id"])
    return taken


def _show_proposal(result: Report) -> None:
    say(f"Retcon: {result['text']}", style="bold")
    for change in result["changes"]:
        _show_change(change)
    say()
    _show_left(result)
    read = result["read"]
    say(f"The model read {counted(read['paragraphs'], 'paragraph')}, and {read['fields']:,} of the texts beside them.")
    if result["changes"]:
        say(f"This would change {_size(result['changes'])}. Nothing has changed yet.", style="bold")
    else:
        say("There is no change to propose.", style="bold")
        say("To record something that the book does not touch on, use `saga canon add` or `saga lore add`.")


def _show_change(change: Report) -> None:
    marks = "  unsure" * (not change["sure"]) + "  withdrawn" * (not change["new"])
    show_word_diff(f"{describe_location(change['location'])}  {change['id']}{marks}", change["pieces"])
    say(text(change["reason"], "dim"), indent=2)
    if change["held"]:
        say(f"{change['held']} It is left out unless you add --include {change['id']}.", style="yellow", indent=2)


def _show_left(result: Report) -> None:
    for left in result["left"]:
        say(f"Left as it is: {describe_location(left['place'])}. {left['why']}", style="yellow")
        show_quote("it has", left["quote"])
    if result["dropped"]:
        say("The model also named words that could not be located. They were left out.", style="yellow")
    for quote in result["dropped"]:
        show_quote("it gave", quote)


def _show_applied(project: "Project", result: Report) -> None:
    say(f"Changed {_size(result['changes'])}. `saga retcon --undo` undoes that.", style="bold")
    if result["skipped"]:
        say(f"Not applied: {', '.join(describe_location(each['location']) for each in result['skipped'])}.")
    _show_left(result)
    show_impact(result)
    show_book_coverage(project)


def _size(changes: Sequence[Report]) -> str:
    *first, last = (counted(n, *_KINDS[kind]) for kind, n in Counter(each["kind"] for each in changes).items())
    return f"{', '.join(first)} and {last}" if first else last
