"""Choose which findings a revision sets out to mend."""

from collections.abc import Sequence

from core.story.chapter import Chapter
from core.story.findings import Finding


def errors_in(found: Sequence[Finding]) -> list[Finding]:
    """Pick the errors that new prose can put right."""
    return [finding for finding in found if finding.severity == "error" and finding.in_prose]


def left_to_mend(found: Sequence[Finding], chosen: Sequence[Finding], was: Chapter, now: Chapter) -> list[Finding]:
    """Pick what to mend when the author chose findings or a passage: errors in new text, and `chosen` that stand.

    One stands while its quote is in its scene, or if the new text has been given the same message.
    """
    texts, untouched = dict(now.paragraphs()), {text for _, text in was.paragraphs()}
    in_new_text = [finding for finding in found if texts[finding.location] not in untouched]
    mend = errors_in(in_new_text)
    for finding in (each for each in chosen if each.in_prose):
        if finding.remedy == "add":  # Its quote only marks a place, and stays when it is mended.
            mend += [each for each in found if each.id == finding.id and each not in mend]
            continue
        if finding.remedy == "reword":  # Other uses of the phrase may rightly stay.
            place, quote = finding.location, finding.evidence[0]
            uses = dict(was.paragraphs()).get(place, "").count(quote)
            mend += [finding] if texts.get(place, "").count(quote) >= max(1, uses) else []
            continue
        _, scene, paragraph = finding.location
        quoted = (place for place, text in texts.items() if place.scene == scene and finding.evidence[0] in text)
        again = next((each.location for each in in_new_text if each.message == finding.message), None)
        nearest = min(quoted, key=lambda at: abs(at.paragraph - paragraph), default=again)
        if nearest and not any(each.location == nearest and each.message == finding.message for each in mend):
            mend.append(finding.model_copy(update={"location": nearest}))
    return mend
