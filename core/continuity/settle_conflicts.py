"""After an edit: keep stored quotes with their text, and ask which open conflicts the edit has settled."""

from collections.abc import Iterator, Sequence

from core.continuity.book_text import BookText
from core.continuity.change_requests import ChangeBatch
from core.continuity.changes import ChangedPassage
from core.continuity.conflicts import OpenConflict, locate_conflict
from core.continuity.judge_test import ensure_tested
from core.continuity.quote_tracking import Quoting, quoting_records, through_changes, with_current_quotes
from core.continuity.records import Conflict, Settlement
from core.continuity.service import Continuity
from core.continuity.token_packing import in_batches
from core.llm.failures import UnusableReplyError
from core.progress import Progress


def settle_conflicts(continuity: Continuity, batches: Sequence[ChangeBatch], progress: Progress) -> None:
    """Move stored quotes to their new wordings, and have the model say which conflicts are settled.

    A model that failed its test has no say in the conflicts that another model found.
    """
    if not batches:
        return
    book, judge, changing = batches[0].book, batches[0].judge, [batch for batch in batches if batch.changes]
    passages = [passage for batch in batches for passage in batch.passages]
    follow = through_changes(
        book, passages, [each for batch in batches if not batch.changes for each in batch.passages]
    )
    records = quoting_records(continuity.records)
    lapsed = [each for each in records if _was_undone(each, book, passages)]
    records = [each for each in records if each not in lapsed]
    reworded = {each.key: new for each in records if (new := with_current_quotes(each, book, follow)) != each}
    continuity.records.save([], drop=lapsed)
    found = [
        *continuity.conflicts(book),
        *(locate_conflict(each, book) for each in reworded.values() if isinstance(each, Conflict)),
    ]
    own = {passage.id for passage in passages}
    earlier = {
        each.record.key: each for each in found if each and not (each.record.edit and each.record.edit.id in own)
    }
    judged = [earlier[each.id] for each in continuity.undismissed(continuity.findings(earlier.values()))]
    judges_others = changing and any(each.record.reader != judge.key for each in judged)
    if judges_others and not ensure_tested(judge, continuity.records, progress).passed:
        judged = [each for each in judged if each.record.reader == judge.key]
    settlements = [each for batch in changing for each in _settled(batch, judged, progress)]
    continuity.records.save([*reworded.values(), *settlements])


def _was_undone(record: Quoting, book: BookText, passages: Sequence[ChangedPassage]) -> bool:
    """Whether its edit had been taken back, and another now changes the same paragraphs. That must not revive it."""
    if not (edit := record.edit) or any(passage.id == edit.id for passage in passages):
        return False
    changed = {each.paragraph.id for passage in passages for each in passage.old}
    others = set(edit.replaced) - changed
    return len(others) < len(set(edit.replaced)) and others <= {each.id for each in book.chapter(edit.was_in)}


def _settled(batch: ChangeBatch, conflicts: Sequence[OpenConflict], progress: Progress) -> Iterator[Settlement]:
    def size(each: OpenConflict) -> int:
        return batch.judge.model.count(f"{each.record.reason} {each.here.text} {each.there_text}") + 15

    for some in in_batches(conflicts, batch.judge.room("settle") // 2, size):
        try:
            yield from batch.settled(some)
        except UnusableReplyError as error:
            progress.notice(f"The open findings could not be judged again, so they all stay open. {error}")
