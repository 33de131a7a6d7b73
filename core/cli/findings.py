"""Print findings, for `check` and wherever a change reports its impact."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from core.cli.output import said_together, say, text
from core.story.thread_plan import THREADS_FILE
from core.text.plural import counted

if TYPE_CHECKING:
    from core.operations.coverage import Coverage
    from core.project import Project

SEVERITY_STYLES = {"error": "bold red", "warning": "yellow", "info": "dim"}
SWEEP_OWED = (
    "Your latest edits are not checked yet: no model has looked for what they contradict. Run `saga sync` or "
    "`saga impact CH --deep`."
)
_LONGEST_QUOTE = 320
_FILES_NAMED = 3

Report = Mapping[str, Any]


@said_together()
def show_findings(findings: Sequence[Report]) -> None:
    """Print findings with their quotes: a model's first, grouped by cause, and the rest by chapter."""
    for cause in dict.fromkeys(each["cause"] for each in findings if each["cause"]):
        group = [each for each in findings if each["cause"] == cause]
        heading = group[0]["about"]
        say(text(heading, "bold"), text(f"  {counted(len(group), 'finding')}, cause {cause}" * (len(group) > 1), "dim"))
        for finding in group:
            _show(finding, describe_location(finding["location"]), with_message=finding["message"] != heading)
    rest = (each for each in findings if not each["cause"])
    for chapter, found in groupby(rest, key=lambda finding: describe_location(finding["location"]).partition(",")[0]):
        say(chapter.capitalize(), style="bold underline")
        for finding in found:
            _show(finding, describe_location(finding["location"]).partition(", ")[2])


def show_impact(result: Report) -> None:
    """Print what a change contradicts, and what to do next. `result` has the keys of an Impact's report."""
    later, own, stale = result["impact"], result["findings"], result["stale_plan"]
    show_findings([*own, *later])
    if stale:
        parts = ", ".join(dict.fromkeys(each["against"] for each in stale))
        say(f"The plan no longer matches the prose. Out of date: {parts}.", style="yellow")
    if off_plan := sum(each["against"] == THREADS_FILE for each in own):
        say(f"The new text departs from {THREADS_FILE} in {counted(off_plan, 'place')}.", style="bold")
    if len(own) > off_plan:
        say(f"The new text has {counted(len(own) - off_plan, 'conflict')} with what came before.", style="bold")
    if later:
        chapters = counted(len({each["location"].partition(":")[0] for each in later}), "chapter")
        paragraphs = counted(len({each["location"] for each in later}), "paragraph")
        say(f"Now in conflict: {paragraphs}, in {chapters}. None was changed.", style="bold")
    elif not result["sweep_owed"]:
        say(f"No {'other ' * bool(own or result['other_errors'])}paragraph was found to be in conflict.")
    if result["other_errors"]:
        say(
            f"Still open from before: {counted(result['other_errors'], 'error')}. `saga check` lists them.",
            style="yellow",
        )
    show_next_steps([*later, *own, *stale])


def show_next_steps(findings: Sequence[Report]) -> None:
    """Suggest a command that would fix the errors, or else the first warning."""
    serious = sorted((each for each in findings if each["severity"] != "info"), key=lambda each: each["severity"])
    if serious:
        first, chapter = serious[0], serious[0]["location"].partition(":")[0].partition("_")[2]
        one = f"`saga revise {chapter} --finding {first['id']}` fixes one."
        mend = "`saga revise --all` proposes a fix for every error." if first["severity"] == "error" else one
        say(f"{mend} `saga dismiss ID` marks a finding as intended.")
    if any(each["check_type"] == "stale_plan" for each in findings):
        say("`saga revise --plan` offers to bring the plan up to date.")


def show_book_coverage(project: "Project", *, stderr: bool = False) -> None:
    """Say how much of the whole book a model has read for continuity."""
    from core.operations.coverage import coverage

    show_coverage(coverage(project), stderr=stderr)


def show_coverage(read: "Coverage", *, stderr: bool) -> None:
    """Say what was read and what was not, and how to have the rest read."""
    if not (read.whole or read.part or read.unread):
        return
    advice = " `saga check --deep` has a model do that." if read.unread else ""
    advice = advice or " `saga check --deep --thorough` leaves nothing unread." * bool(
        read.part and not read.sweep_owed
    )
    say(f"{read}{advice}", style="yellow" if read.unread else "", stderr=stderr)
    if read.threads_unread:
        unread = f"Not read for clues and secrets: {counted(len(read.threads_unread), 'chapter')}."
        say(f"{unread} `saga check --deep` has a model do that.", style="yellow", stderr=stderr)
    if read.sweep_owed:
        say(SWEEP_OWED, style="yellow", stderr=stderr)


def warn_if_unsynced(project: "Project") -> None:
    """Warn that edited files are left out of the result until they are synced."""
    if paths := project.working_files.edited():
        more = f" and {len(paths) - _FILES_NAMED} more" * (len(paths) > _FILES_NAMED)
        named = f"{', '.join(paths[:_FILES_NAMED])}{more}"
        say(f"Not synced, so not included: your changes to {named}. Run `saga sync`.", style="yellow", stderr=True)


def describe_location(place: str) -> str:
    """Put a location or an older version into words. Any other place is returned as it is."""
    return place.replace("_", " ").replace(":", ", ") if place.startswith(("chapter_", "book_")) else place


def show_quote(label: str, quote: str) -> None:
    """Print a labelled quote on one line, cut short if it is long."""
    quote = " ".join(quote.split())
    shown = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"
    say(text(f"{label}: ", "dim"), text(shown, "italic"), indent=4)


def _show(finding: Report, place: str, *, with_message: bool = True) -> None:
    details = f"  {finding['check_type']}  {place}  {finding['id']}"
    say(text(finding["severity"], SEVERITY_STYLES[finding["severity"]]), text(details, "dim"), indent=2)
    if with_message:
        say(finding["message"], indent=2)
    other = f"{'taken out of ' * finding['taken_out']}{describe_location(finding['against'] or 'elsewhere')}"
    for index, quote in enumerate(finding["evidence"]):
        show_quote(other if index else "here", quote)
    say()
