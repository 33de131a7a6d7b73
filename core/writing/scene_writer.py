"""Write one scene: draft it, bring it to length, and mend or rewrite a passage."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Protocol

from core.errors import StoppedError
from core.llm.asker import SEAM, Asker
from core.llm.messages import Question, Reuse, StablePrefix
from core.llm.model import Model
from core.progress import PassageStarted, Progress
from core.story.findings import Finding
from core.story.habits import Habits
from core.story.plan import SceneCard, Story
from core.story.thread_plan import scene_secrets
from core.text.paragraphs import join_paragraphs, paragraphs, sentence_spans, sentences, whole_sentences
from core.text.quotes import letters
from core.text.words import folded_words, length

CONTINUATIONS = 3
"""How many more requests a reply that hit its token limit is given."""

_LEAST_CONTEXT = 300
_REPEATED_WORDS = 6
_ADDED = 160
"""Words that a mend may add for each clue or reveal."""


class UnfinishedError(StoppedError):
    """The model never brought the text to an end."""


class Screen(Protocol):
    """Rewords whatever would tell this scene's writer a secret."""

    def texts(self, texts: Iterable[str]) -> list[str]: ...

    def card(self, card: SceneCard) -> SceneCard: ...

    def without_leaks(self, prose: str) -> str: ...


def misses_length(actual: int, target: int, tolerance: float | None) -> bool:
    """Tell whether a length is further from its target than the tolerance allows."""
    return tolerance is not None and abs(actual - target) > tolerance * target


@dataclass(frozen=True)
class SceneWriter:
    """Writes one scene. `context` gives this scene's context pack within a number of tokens."""

    model: Model
    story: Story
    chapter: int
    cards: Sequence[SceneCard]
    number: int
    context: Callable[[int], str]
    progress: Progress
    stable_ends: Callable[[str], Iterable[int]]
    """Finds the blocks of a prompt that the next scene's prompt starts with too."""
    screen: Screen
    habits: Callable[[], Habits]
    """Finds the habits of the prose before this scene."""

    @property
    def _card(self) -> SceneCard:
        return self.cards[self.number - 1]

    @property
    def _asker(self) -> Asker:
        return Asker(self.model, self.story.bible.language, "novelist")

    def room(self) -> int:
        """Count the tokens that the draft's prompt has for its context."""
        return self._room("draft", self._card.target_length)

    def draft_question(self) -> Question:
        return self._question("draft", "draft", self._card.target_length)

    def draft(self) -> str:
        """Write the scene from its card."""
        return self._whole(self.draft_question(), self._card.target_length)

    def fit(self, text: str, tolerance: float | None, fixes: int) -> str:
        """Expand or compress, measuring after each fix. Returns the closest version, which may still miss."""
        target = self._card.target_length
        for fix in range(1, fixes + 1):
            size = length(text)
            if not misses_length(size, target, tolerance):
                break
            self.progress.step(f"{'Expanding' if size < target else 'Shortening'} it from {size:,} to {target:,}")
            self.progress.emit(PassageStarted(replaces_last=True))
            try:
                fixed = self._resized(f"fit_{fix}", text, target, whole=True)
            except UnfinishedError:
                continue
            if abs(length(fixed) - target) < abs(size - target):
                text = fixed
            elif self.model.small:
                break  # The same question again gets no more from it.
        return text

    def mend(
        self, blocks: Sequence[str], index: int, findings: Sequence[Finding], revision: int, keep: Sequence[str] = ()
    ) -> str:
        """Rewrite the paragraph `blocks[index]`, in which the words in `keep` must stay.

        It comes back unchanged if the reply is cut off, adds nothing or loses them. Where phrases are only to be
        reworded, it also does if the reply changes a sentence that has none of them.
        """
        if not (findings := [each for each in map(self._screened, findings) if each]):
            return blocks[index]
        size = length(blocks[index]) + 40 + _ADDED * sum(each.remedy == "add" for each in findings)
        text, before, after = blocks[index], "".join(blocks[:index][-1:]), "".join(blocks[index + 1 :][:1])
        findings = [each.without_later_text() for each in findings]
        step, values = f"revision_{revision}_{index + 1}", {"before": before, "after": after, "findings": findings}
        reply = self.model.prose(self._question(step, "revise", size, text=text, keep=keep, **values))
        others = {tuple(folded_words(block)) for block in blocks if block != text}
        mended = join_paragraphs(block for block in paragraphs(reply.text) if tuple(folded_words(block)) not in others)
        is_unfit = reply.is_cut or not mended or any(letters(words) not in letters(mended) for words in keep)
        if all(each.remedy == "reword" for each in findings):
            is_unfit = is_unfit or not _only_rewords(text, mended, [each.evidence[0] for each in findings])
        return text if is_unfit or folded_words(mended) == folded_words(text) else mended

    def rewrite(self, before: Sequence[str], text: str, after: str, size: int) -> str | None:
        """Write a passage in the place of `text`, which may be empty. Gives None if the window cannot hold that."""
        directed = bool(self.story.direction(self.chapter))
        values = {"text": text, "after": after, "directed": directed}
        while self._room("rewrite", size, before=join_paragraphs(before), **values) < _LEAST_CONTEXT:
            if len(before) <= (0 if text else 1):
                return None
            before = before[max(1, len(before) // 4) :]
        reply = self._whole(self._question("rewrite", "rewrite", size, before=join_paragraphs(before), **values), size)
        kept = {tuple(folded_words(block)) for block in (*before, after)}
        reply = join_paragraphs(block for block in paragraphs(reply) if tuple(folded_words(block)) not in kept)
        return (reply or text) if text else _without_repeats(reply, join_paragraphs(before))

    def _screened(self, finding: Finding) -> Finding | None:
        """Give a finding as the reviser may see it, or None if what it is to add would give a secret away."""
        own, *others = finding.evidence or ("",)
        if finding.remedy in ("withhold", "reword") or finding.is_against_later:
            return finding.model_copy(update={"message": "", "about": None, "evidence": (own,)})
        message, *others = self.screen.texts(["" if finding.remedy else finding.message, *others])
        shown = {"message": message, "about": None, "evidence": tuple(filter(None, (own, *others)))}
        return finding.model_copy(update=shown) if not finding.remedy or any(others) else None

    def _resized(self, step: str, text: str, target: int, *, whole: bool) -> str:
        """Rewrite a text at another length, in halves if the window cannot hold both versions."""
        values = {"text": text, "length": length(text), "target": target, "whole": whole}
        if self._room("resize", target, **values) >= _LEAST_CONTEXT:
            return self._whole(self._question(step, "resize", target, **values), target)
        blocks = paragraphs(text)
        if len(blocks) == 1:
            return text
        halves = join_paragraphs(blocks[: len(blocks) // 2]), join_paragraphs(blocks[len(blocks) // 2 :])
        return join_paragraphs(
            self._resized(f"{step}_{number}", half, max(1, target * length(half) // max(1, length(text))), whole=False)
            for number, half in enumerate(halves, 1)
        )

    def _whole(self, question: Question, target: int) -> str:
        """Continue a reply that hit its limit until the model ends it. Kept replies are free, so they do not count."""
        step, text, bought = question.step, "", 0
        for part in count(2):
            reply = self.model.prose(question)
            new = _without_repeats(_complete_part(reply.text) if reply.is_cut else reply.text, text)
            # A continuation that adds nothing has ended nothing, unless it is the whole scene over again.
            ended = not reply.is_cut and (new or reply.text.startswith(text))
            text = join_paragraphs([text, new])
            if ended:
                break
            if (bought := bought + reply.is_new) > CONTINUATIONS:
                raise UnfinishedError(
                    f"Scene {self.number} of chapter {self.chapter} was cut off, and not ended in {bought} "
                    "requests, so it was not accepted. Try again, or choose another model for [model.write]."
                )
            self.progress.notice("The reply was cut off at its token limit, so the scene is being continued.")
            question = replace(self._continuation(text, target) if text else question, step=f"{step}_part_{part}")
        return text

    def _continuation(self, text: str, target: int) -> Question:
        """Build the request to go on. If the window cannot hold the whole scene so far, the model is shown its end."""
        wanted = max(0, target - length(text))
        size, shown = max(wanted, 120), paragraphs(text)
        values = {"wanted": wanted if wanted > 40 else 0}
        while len(shown) > 1 and self._room("continue", size, text=join_paragraphs(shown), **values) < _LEAST_CONTEXT:
            shown = shown[max(1, len(shown) // 4) :]
        return self._question("", "continue", size, text=join_paragraphs(shown), **values)

    def _question(self, step: str, task: str, size: int, **values: Any) -> Question:
        place = {"chapter": self.chapter, "scene": self.number, "scenes": len(self.cards)}
        secrets = scene_secrets(self.story, self.chapter, self.cards, self.number)
        values |= {name: self.screen.without_leaks(values[name]) for name in ("before", "after") if name in values}
        values["planted"] = list(filter(None, self.screen.texts(secrets.planted)))
        values |= {"card": self.screen.card(self._card), "held": secrets.held, "revealed": secrets.told}
        if task in ("draft", "rewrite"):  # A small model would copy what it is told to avoid.
            habits = Habits() if self.model.small else self.habits()
            values["habits"] = habits if task == "draft" else Habits(habits.phrases)
        ends_book = self.story.ends_with(self.chapter) and self.number == len(self.cards)
        step, tokens = f"scene_{self.number}_{step}", self._asker.tokens_for(size)
        question = self._asker.in_context(
            self.context, step, f"scene/{task}", tokens, ends_book=ends_book, size=size, **place, **values
        )
        reuse = Reuse(len(self.cards) - self.number if task == "draft" else 0)
        return replace(question, stable=StablePrefix.cut(question.user, self.stable_ends(question.user), reuse))

    def _room(self, task: str, size: int, **values: Any) -> int:
        return self.model.room(replace(self, context=lambda _: "")._question("", task, size, **values)) - SEAM


def _only_rewords(old: str, new: str, phrases: Sequence[str]) -> bool:
    """Whether `new` is one paragraph that has lost a use of a phrase, and has every sentence that had none."""
    marked = old
    for phrase in phrases:
        marked = marked.replace(phrase, "\0" * len(phrase))
    others = [old[start:end] for start, end in sentence_spans(old) if "\0" not in marked[start:end]]
    is_rid = any(new.count(phrase) < old.count(phrase) for phrase in phrases)
    return is_rid and len(paragraphs(new)) == 1 and all(letters(each) in letters(new) for each in others)


def _complete_part(cut: str) -> str:
    """A cut reply up to the end of its last whole paragraph or, if it has none, its last whole sentence."""
    blocks = paragraphs(cut)
    return join_paragraphs(blocks[:-1]) if len(blocks) > 1 else whole_sentences(cut)


def _without_repeats(new: str, text: str) -> str:
    """Drop the opening of a continuation that only says again what the model was shown."""
    while new and text and (first := sentences(paragraphs(new)[0])[0]) in text:
        if length(first) < _REPEATED_WORDS and not text.endswith(first) and new[:80] not in text:
            break
        new = new[len(first) :].lstrip()
    return new
