"""`saga review`: approve or reject proposed facts."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, text
from core.errors import InputError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.knowledge.decisions import Verdict
    from core.operations.review import Filter
    from core.project import Project

commands = typer.Typer(invoke_without_command=True)

Ids = Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Proposals by id.")]
Status = Annotated[str | None, typer.Option(metavar="S", help="pending, auto_approved, approved, rejected or all.")]
Chapter = Annotated[int | None, typer.Option(metavar="CH", help="Only from this chapter.")]
Entity = Annotated[str | None, typer.Option(metavar="NAME", help="Only about this name.")]
Relation = Annotated[str | None, typer.Option(metavar="R", help="Only this relation.")]
Confidence = Annotated[float | None, typer.Option(metavar="C", help="Only from this confidence up.")]
All = Annotated[bool, typer.Option("--all", help="Everything that is pending.")]

_KEYS = "a approve, r reject, s skip, u undo, A or R for all the rest, q quit"


@commands.callback()
def review_command(
    context: typer.Context,
    status: Status = None,
    chapter: Chapter = None,
    entity: Entity = None,
    relation: Relation = None,
    min_confidence: Confidence = None,
    listed: Annotated[bool, typer.Option("--list", help="Only list them, even in a terminal.")] = False,
    json: options.Json = False,
) -> None:
    """Go through the facts that wait for your decision."""
    if context.invoked_subcommand:
        if any(context.params.values()):
            raise InputError(f"Put the options after `{context.invoked_subcommand}`.")
        return
    from core.operations.review import queue

    with options.open_book(context) as project:
        rows = queue(project, _filter(context.params))
        if json:
            show_json(rows)
        elif not rows:
            say("No proposal passes that filter." if any(context.params.values()) else "No fact waits for review.")
        elif not listed and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            _review_interactively(project, rows)
        else:
            for row in rows:
                _show_proposal(row)
            say(f"{counted(len(rows), 'proposal')}. Decide with `saga review approve ID` or `saga review reject ID`.")


def _add_verdict_command(name: str, verdict: "Verdict") -> None:
    @commands.command(name, help=f"{name.title()} proposals, by id or by filter.")
    def decide(
        context: typer.Context,
        ids: Ids = None,
        everything: All = False,
        status: Status = None,
        chapter: Chapter = None,
        entity: Entity = None,
        relation: Relation = None,
        min_confidence: Confidence = None,
        json: options.Json = False,
    ) -> None:
        from core.operations import review

        wanted = _filter(context.params)
        if wanted == review.Filter() and not everything:
            raise InputError(f"Say what to {name}: give ids, a filter such as --chapter 3, or --all.")
        with options.open_book(context) as project:
            changed = review.decide(project, wanted, verdict)
        if json:
            show_json(changed)
        elif changed:
            say(f"{verdict.title()} {counted(len(changed), 'fact')}. `saga review undo` undoes that.")
        else:
            say(f"There was nothing to {name}, so nothing changed.")


_add_verdict_command("approve", "approved")
_add_verdict_command("reject", "rejected")


@commands.command()
def undo(context: typer.Context, ids: Ids = None, json: options.Json = False) -> None:
    """Undo your latest decision on the canon, or the latest on these ids."""
    from core.operations import review

    with options.open_book(context) as project:
        undone = review.undo(project, ids or ())
    if json:
        show_json({"undone": undone})
        return
    if undone:
        say(f"Undid {counted(len(undone), 'decision')}.")
    if undecided := [each for each in ids or () if each not in undone]:
        say(f"You have made no decision on {', '.join(undecided)}, so there is nothing to undo there.")
    elif not undone:
        say("There is nothing to undo.")


def _filter(given: dict[str, Any]) -> "Filter":
    from core.operations.review import Filter

    names = ("status", "chapter", "entity", "relation", "min_confidence")
    return Filter(tuple(given.get("ids") or ()), **{name: given[name] for name in names})


def _show_proposal(row: dict[str, Any], place: str = "") -> None:
    where = f"chapter {row['chapter']}, scene {row['scene']}, paragraph {row['paragraph']}"
    standing = "guessed" if "guessed" in row else row["status"]
    say(text(place, "dim"), text(row["text"], "bold"), text(f"  {row['id']}  {standing}", "dim"))
    say(text(f"“{row['evidence_quote']}”", "italic"), text(f" ({where})", "dim"), indent=2)
    say(f"Confidence {row['confidence']:.2f}: {'; '.join(row['reasons'])}.\n", indent=2)


def _review_interactively(project: "Project", rows: list[dict[str, Any]]) -> None:
    """Ask for one key for each proposal. Every decision is saved as it is made."""
    from core.operations import review

    index = 0
    decided: list[tuple[int, list[str]]] = []
    say(f"{_KEYS}\n", style="cyan")
    while index < len(rows):
        _show_proposal(rows[index], f"{index + 1}/{len(rows)}  ")
        while (key := typer.getchar()) not in tuple("arsuARq"):
            say(_KEYS, style="cyan")
        if key == "q":
            break
        if key == "s":
            index += 1
        elif key == "u" and decided:
            index, ids = decided.pop()
            if ids:
                review.undo(project, ids)
            say("Undone.\n", style="yellow")
        elif key != "u":
            batch = rows[index:] if key.isupper() else [rows[index]]
            verdict: Verdict = "approved" if key in "aA" else "rejected"
            changed = review.decide(project, review.Filter([row["id"] for row in batch]), verdict)
            decided.append((index, [row["id"] for row in changed]))
            say(f"{verdict.title()}.\n", style="green" if key in "aA" else "red")
            index += len(batch)
    say(f"You decided {counted(sum(len(ids) for _, ids in decided), 'fact')}. `saga review undo` undoes the latest.")
