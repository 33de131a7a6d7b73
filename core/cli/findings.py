"""How findings are shown, by `check` and wherever a change reports its impact."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from core.cli.output import counted, say, text

if TYPE_CHECKING:
    from core.project import Project
    from core.story.findings import Finding

STYLES = {"error": "bold red", "warning": "yellow", "info": "dim"}
_LONGEST_QUOTE = 320
_FILES_NAMED = 3

Report = Mapping[str, Any]


def show_findings(findings: Iterable[Report]) -> None:
    for number, found in groupby(findings, key=lambda finding: _place(finding)[0]):
        say(f"Chapter {number}", style="bold underline")
        for finding in found:
            _show(finding)


def show_impact(later: Sequence[Report], own: Sequence[Report] = ()) -> None:
    if own:
        show_findings(own)
        say(f"The new text has {counted(len(own), 'conflict')} of its own.", style="bold")
    show_findings(later)
    if not later:
        say("No later paragraph was found to be in conflict.")
        return
    chapters, first = {_place(finding)[0] for finding in later}, later[0]
    paragraphs = counted(len({finding["location"] for finding in later}), "later paragraph")
    say(f"Now in conflict: {paragraphs}, in {counted(len(chapters), 'chapter')}. None was changed.", style="bold")
    fix = f"saga revise {_place(first)[0]}{'' if first['severity'] == 'error' else ' --finding ' + first['id']}"
    say(f"`{fix}` offers a fix. `saga dismiss ID` marks a finding as intended.")


def show_ways_out(findings: Sequence["Finding"]) -> None:
    """With a command that would mend the first error, or else the first warning."""
    mendable = sorted((each for each in findings if each.in_prose), key=lambda each: each.severity != "error")
    if mendable:
        first, revise = mendable[0], f"saga revise {mendable[0].location.chapter}"
        is_error = first.severity == "error"
        say(f"`{revise}` mends that chapter's errors." if is_error else f"`{revise} --finding {first.id}` mends one.")
    if findings:
        say("`saga dismiss ID` marks a finding as intended.")


def tell_if_unsynced(project: "Project") -> None:
    if paths := project.working.edited():
        more = f" and {len(paths) - _FILES_NAMED} more" * (len(paths) > _FILES_NAMED)
        named = f"{', '.join(paths[:_FILES_NAMED])}{more}"
        say(f"Not synced, and so left out: your changes to {named}. Run `saga sync`.", style="yellow", stderr=True)


def _show(finding: Report) -> None:
    _, scene, paragraph = _place(finding)
    place = f"  {finding['check_type']}  scene {scene}, paragraph {paragraph}  {finding['id']}"
    say(text(finding["severity"], STYLES[finding["severity"]]), text(place, "dim"), indent=2)
    say(finding["message"], indent=2)
    for index, quote in enumerate(" ".join(quote.split()) for quote in finding["evidence"]):
        shown = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"
        say(text("elsewhere: " if index else "here: ", "dim"), text(shown, "italic"), indent=4)
    say()


def _place(finding: Report) -> list[str]:
    return [part.partition("_")[2] for part in finding["location"].split(":")]
