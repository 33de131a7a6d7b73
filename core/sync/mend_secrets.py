"""Keep secrets from the model that mends accepted paragraphs, and keep planned clues in them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.continuity.mends import Fault, ToMend
from core.run import Run
from core.story.plan import SceneCard
from core.story.thread_plan import scene_secrets
from core.text.quotes import letters


def with_secrets_kept(run: Run, wanted: Sequence[ToMend], new_truths: Mapping[str, str] | None = None) -> list[ToMend]:
    """Screen each paragraph's faults for what is still secret there, and note the words that show a clue.

    A paragraph is left out if all that it lacks would give a secret away. `new_truths` has the wording that a
    retcon gives a truth, which is as secret as the old.
    """
    story = run.project.story.load()
    if not (story.threads and wanted):
        return list(wanted)
    written, placed = run.project.threads.in_accepted(story), []
    for each in wanted:
        at = each.paragraph.location
        chapter = written[at.chapter]
        cards = chapter.cards([scene.card or SceneCard(id="", target_length=0) for scene in chapter.chapter.scenes])
        keep = tuple(point.quote for point in chapter.confirmed if point.location == at)
        faults = [_with_only_its_remedy(fault) for fault in each.faults]
        hidden = scene_secrets(story, at.chapter, cards, at.scene).hidden
        hidden += tuple(new for old, new in (new_truths or {}).items() if old in hidden)
        placed.append(replace(each, faults=faults, keep=keep, hidden=hidden))
    kept = []
    for hidden in dict.fromkeys(each.hidden for each in placed):
        own = [each for each in placed if each.hidden == hidden]
        texts = [text for each in own for fault in each.faults for text in (fault.reason, fault.truth)]
        screen = run.screen(hidden)
        shown = dict(zip(texts, screen.texts(texts), strict=True))
        for each in own:
            faults = [fault._replace(reason=shown[fault.reason], truth=shown[fault.truth]) for fault in each.faults]
            if faults := [fault for fault in faults if fault.truth or fault.remedy != "add"]:
                before, after = map(screen.without_leaks, (each.before, each.after))
                kept.append(replace(each, faults=faults, before=before, after=after))
    return kept


def loses_clue(asked: ToMend, new: str) -> bool:
    """Tell whether a paragraph's new text lacks words that show a planned clue or reveal."""
    return any(letters(words) not in letters(new) for words in asked.keep)


def _with_only_its_remedy(fault: Fault) -> Fault:
    return fault._replace(reason="", truth=fault.truth * (fault.remedy == "add")) if fault.remedy else fault
