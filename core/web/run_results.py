"""Turn what an operation returns into a `RunResult`, with its message for the author."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.operations.coverage import Coverage
from core.operations.impact import Impact
from core.operations.run_goal import Outcome
from core.operations.sync import SyncResult
from core.text.plural import counted
from core.web import schemas
from core.web.run_state import RunResult


def from_outcome(outcome: Outcome, if_nothing: str = "") -> RunResult:
    """Describe a run that planned, wrote, rewrote or revised. `if_nothing` is the message if it did nothing."""
    result = RunResult(**outcome.impact.report())
    if change := outcome.revision or outcome.rewritten:
        made = outcome.rewritten.takes if outcome.rewritten else [change.version]
        versions = [version for version in dict.fromkeys(made) if version and version != change.was]
        if outcome.overtaken:
            message = f"You changed chapter {change.chapter} meanwhile, so your text stays. See its versions."
        elif not versions:
            message = f"Chapter {change.chapter} is unchanged: the model had nothing better."
        elif change.version == change.was:
            message = f"Chapter {change.chapter} is unchanged until you choose a take among its versions."
        else:
            message = f"Chapter {change.chapter} is {'revised' if outcome.revision else 'rewritten'}."
        result.chapter, result.versions = change.chapter, versions
    elif len(written := outcome.written) > 1:
        message = f"Chapters {written[0]} to {written[-1]} are written."
    elif written:
        message = f"Chapter {written[0]} is written."
    else:
        message = (
            "The plan is ready."
            if outcome.planned
            else _impact_message(outcome.impact)
            if outcome.swept
            else if_nothing
        )
    result.message = message
    return result


def from_sync(synced: SyncResult) -> RunResult:
    """Describe a sync, with what the edits contradict."""
    if synced.swept:
        message = _impact_message(synced.impact)
    elif synced.impact.sweep_owed:
        message = "Your edits are not checked yet."
    else:
        message = "The model has read your changes." if synced.read else "No change was waiting to be read."
    return RunResult(**synced.impact.report(), message=message)


def from_deep_check(read: Sequence[int], covered: Coverage) -> RunResult:
    """Describe a continuity check that read these chapters."""
    done = f"The model read {counted(len(read), 'chapter')}." if read else "Nothing new was read."
    return RunResult(message=f"{done} {covered}")


def from_timeline(read: int) -> RunResult:
    """Describe a reading of so many scenes for the timeline."""
    return RunResult(
        message=f"The model read {counted(read, 'scene')} for the timeline." if read else "Nothing new was read."
    )


def from_proposed_mend(report: Mapping[str, Any]) -> RunResult:
    """Describe a proposed fix for the whole book, which is not applied yet."""
    size = counted(len(report["changes"]), "paragraph")
    message = f"A fix of {size} is proposed." if report["changes"] else "No paragraph could be fixed."
    mend = schemas.ProposedMend.model_validate(report)
    return RunResult(message=f"{message} Nothing has changed.", mend=mend, proposal=mend.id)


def from_proposed_retcon(report: Mapping[str, Any]) -> RunResult:
    """Describe a proposed retcon, which is not applied yet."""
    read, size = counted(report["read"]["paragraphs"], "paragraph"), counted(len(report["changes"]), "change")
    found = f"proposes {size}" if report["changes"] else "has no change to propose"
    return RunResult(message=f"The model read {read}, and {found}. Nothing has changed.", proposal=report["id"])


def from_applied_mend(report: Mapping[str, Any]) -> RunResult:
    """Describe an applied fix, with what it contradicts in turn."""
    impact = {key: report[key] for key in schemas.ImpactResponse.model_fields}
    return RunResult(**impact, message=f"Fixed {counted(len(report['changes']), 'paragraph')}.")


def _impact_message(impact: Impact) -> str:
    if conflicts := len(impact.later) + len(impact.own):
        return f"Checking your edits found {counted(conflicts, 'conflict')}."
    if impact.story_changes:
        return "Checking your edits found no new conflict."
    return "Your edits change nothing in the story."
