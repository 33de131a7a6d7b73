"""`saga revise`: fix the errors of one chapter or the whole book, or update the plan."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import options
from core.cli.diff import show_word_diff
from core.cli.findings import describe_location, show_book_coverage, show_impact, show_quote
from core.cli.output import say, show_json, text
from core.cli.progress import can_ask, confirm_estimate, interruptible_run, sweep_consent
from core.cli.run_results import show_run_result
from core.errors import InputError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.progress import Progress
    from core.project import Project

commands = typer.Typer()

_SIDES_SHOWN = 3


@commands.command()
def revise(
    context: typer.Context,
    chapter: Annotated[int | None, typer.Argument(metavar="[CH]", help="The chapter's number.")] = None,
    findings: Annotated[
        list[str] | None, typer.Option("--finding", metavar="ID", help="Fix just this finding. It may be repeated.")
    ] = None,
    phrases: Annotated[
        bool, typer.Option("--phrases", help="Reword the chapter's stock, repeated and pet phrases.")
    ] = False,
    everywhere: Annotated[bool, typer.Option("--all", help="Propose a fix for every open error, as one diff.")] = False,
    swap: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="With --all: take the other side of this cause as true.")
    ] = None,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="With --all: leave this cause alone. With --apply too: leave this change out."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="With --all --apply: take only this change.")
    ] = None,
    plan: Annotated[
        bool, typer.Option("--plan", help="Propose new words for outdated sheets, synopses and cards.")
    ] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Apply just what --all or --plan proposed.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Undo what --all applied.")] = False,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Rewrite the paragraphs that have errors: in one chapter, or with --all in the whole book."""
    if not everywhere and (undo or swap or skip):
        raise InputError("--swap, --skip and --undo go with --all, as in `saga revise --all --undo`.")
    if apply and not (everywhere or plan):
        raise InputError("--apply goes with --all or --plan, as in `saga revise --all --apply`.")
    if (chapter is not None) + everywhere + plan != 1:
        raise InputError("Say what to revise: a chapter's number, --all or --plan.")
    if findings and (plan or apply or undo or skip):
        raise InputError("--finding goes with its chapter's number, or with --all to see the fix before it is made.")
    if only and not (everywhere and apply):
        raise InputError("--only goes with --all --apply, as in `saga revise --all --apply --only ID`.")
    if phrases and chapter is None:
        raise InputError("--phrases goes with a chapter's number, as in `saga revise 3 --phrases`.")
    if apply + undo + bool(swap or (skip and not apply)) > 1:
        raise InputError("Choose sides with --swap and --skip first. Then give --apply alone, and later --undo alone.")
    with (
        interruptible_run(show_prose=not json and chapter is not None, resume_command="The same command") as progress,
        options.open_book(context) as project,
    ):
        if chapter is not None:
            from core.operations import rewrite

            outcome = rewrite.revise(project, progress, chapter, findings or (), sweep_consent(yes), phrases=phrases)
            show_run_result(project, outcome, json, of_phrases=phrases and not findings)
        elif plan:
            _update_plan(project, progress, apply, json)
        else:
            from core.operations import revise_all

            if apply:
                result = revise_all.apply(project, progress, sweep_consent(yes), only=only or (), skip=skip or ())
            elif undo:
                result = revise_all.undo(project, progress)
            else:
                chosen = (
                    _ask_which_side_is_true(project)
                    if can_ask() and not (swap or skip or findings or json or yes)
                    else (swap or (), skip or ())
                )
                result = revise_all.propose(
                    project, progress, *chosen, confirm_estimate(yes), sweep_consent(yes), finding_ids=findings or ()
                )
            show_json(result) if json else _show_revise_all(project, result)
            if result.get("stale_plan") and not json:
                offer_plan_update(project, progress)


def offer_plan_update(project: "Project", progress: "Progress") -> None:
    """Show new words for the outdated parts of the plan and ask whether to apply them, if anyone can answer."""
    if can_ask():
        _update_plan(project, progress, False, False, advise=False)
        if typer.confirm("Bring the plan up to date?", err=True):
            _update_plan(project, progress, True, False)


def _update_plan(project: "Project", progress: "Progress", apply: bool, json: bool, *, advise: bool = True) -> None:
    from core.operations.update_plan import update_plan
    from core.text.diff import diff_pieces

    result = update_plan(project, progress, apply=apply)
    if json:
        show_json(result)
    elif not result["plan"]:
        say("No sheet, synopsis or card is known to be out of date.")
    elif apply:
        say(f"The plan is up to date, with {counted(len(result['plan']), 'change')}.")
    else:
        for each in result["plan"]:
            show_word_diff(f"{each['part']}  {each['id']}", diff_pieces(each["old"], each["new"]))
        say("\nNothing has changed yet. `saga revise --plan --apply` puts these words in place." * advise)


def _ask_which_side_is_true(project: "Project") -> tuple[list[str], list[str]]:
    """Ask which side of each cause is true. Returns the causes to swap, and those to skip."""
    from core.operations.revise_all import list_causes

    chosen: dict[str, list[str]] = {"1": [], "2": [], "s": []}
    for cause in list_causes(project):
        say(f"\n{cause.about}", style="bold")
        for label, sides in (("1", cause.true), ("2", cause.wrong)):
            say(f"Side {label}", style="bold", indent=2)
            _show_sides("", [side.model_dump() for side in sides])
        while (
            answer := typer.prompt("Which is true: 1, 2, or s to skip", "1", err=True).strip().lower()
        ) not in chosen:
            say("Type 1, 2 or s.", stderr=True)
        chosen[answer].append(cause.id)
    return chosen["2"], chosen["s"]


def _show_sides(label: str, sides: Sequence[Mapping[str, Any]]) -> None:
    for side in sides[:_SIDES_SHOWN]:
        gone = "without what was taken out of " * side["taken_out"]
        show_quote(f"{label}{gone}{describe_location(side['place'])}", side["quote"])
    if len(sides) > _SIDES_SHOWN:
        say(text(f"{label}and {len(sides) - _SIDES_SHOWN} more", "dim"), indent=4)


def _show_revise_all(project: "Project", result: Mapping[str, Any]) -> None:
    if result.get("undone"):
        say(f"The fix is undone, in {counted(len(result['chapters']), 'chapter')}.")
        return
    size = f"{counted(len(result['changes']), 'paragraph')} in "
    size += counted(len({each["location"].partition(":")[0] for each in result["changes"]}), "chapter")
    if result["applied"]:
        say(f"Fixed {size}. `saga revise --all --undo` undoes that.", style="bold")
        show_impact(result)
        show_book_coverage(project)
        return
    for cause in result["causes"]:
        say(text(f"\n{cause['about']}", "bold"), text(f"  cause {cause['id']}", "dim"))
        _show_sides("taken as true, ", cause["true"])
    for change in result["changes"]:
        show_word_diff(f"{describe_location(change['location'])}  {change['id']}", change["pieces"])
    say()
    for left in result["left"]:
        say(f"Left as it is: {describe_location(left['place'])} ({left['finding']}). {left['why']}", style="yellow")
    if result["changes"]:
        say(f"This would fix {size}. Nothing has changed yet: `saga revise --all --apply` applies it.", style="bold")
        say("Add --skip ID to leave a change out, or --only ID to take one.")
    elif not result["left"]:
        say("There is no open error to fix. `saga revise CH --finding ID` fixes a warning.")
        show_book_coverage(project)
    if result["causes"]:
        say("If the other side of a cause is true, run this again with --swap ID. --skip ID leaves one alone.")
