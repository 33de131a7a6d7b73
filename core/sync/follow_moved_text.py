"""Have what is filed under a chapter follow its text into another: clues, reveals, readings and the author's facts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.continuity.paragraphs import chapter_paragraphs, occurrences
from core.continuity.records import ChapterReading, Record, ThreadReading
from core.continuity.scene_times import OwnSceneTime, SceneTime
from core.project import Project
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.plan import PlannedThread, Story
from core.story.thread_plan import Due


@dataclass(frozen=True)
class MovedText:
    """The chapters that give way, and those that their text is now in. Each has its number in its own order.

    `second_halves` has, by id, the new chapter in which one that was split now ends.
    """

    project: Project
    old: Sequence[Chapter]
    new: Sequence[Chapter]
    second_halves: Mapping[int, int]

    def with_threads(self, story: Story) -> Story:
        """Give a clue, reveal or discovery the number of the chapter that its passage has gone to.

        One whose passage is not known stays, but after a split a secret waits for the second half.
        """
        plain = self.project.story.load()
        threads = (self._followed(*pair, plain) for pair in zip(story.threads, plain.threads, strict=True))
        return story.model_copy(update={"threads": tuple(threads)})

    def carry_over_readings(self) -> None:
        """Keep what a model has read with its text, so that it is not paid for again, and each scene with its time."""
        continuity = self.project.continuity
        lowered, dropped = continuity.readings_after(self.old, self.new)
        continuity.records.save([*lowered, *self._copied_readings(), *self._copied_times()], dropped)

    def carry_over_author_facts(self, heirs: Mapping[int, int]) -> None:
        """Move to its heir the author's facts that hold from the start of a chapter which leaves, or in its plan.

        Those that hold from one of its scenes follow that scene, as after any edit.
        """
        old, new, moved = {each.id: each for each in self.old}, {each.id: each for each in self.new}, []
        for fact in self.project.decisions.statements():
            if (heir := heirs.get(fact.chapter_id)) and not (fact.scene and fact.chapter_id in old and new):
                scene = len(old[heir].scenes) if heir in old else fact.scene
                moved.append(fact.model_copy(update={"chapter_id": heir, "scene": scene}))
        self.project.decisions.follow({}, moved)

    def _followed(self, typed: PlannedThread, plain: PlannedThread, story: Story) -> PlannedThread:
        clues = [
            each.model_copy(update={"chapter": self._due_at(story, each.chapter, Due("clue", own.clue))})
            for each, own in zip(typed.clues, plain.clues, strict=True)
        ]
        learns = [
            each.model_copy(update={"chapter": self._learned_at(story, plain, each.chapter, each.who)})
            for each in typed.learns
        ]
        reveal = typed.reveal
        if isinstance(reveal, int):
            reveal = self._due_at(story, reveal, Due("reveal", plain.outcome))
        return typed.model_copy(update={"clues": tuple(clues), "learns": tuple(learns), "reveal": reveal})

    def _due_at(self, story: Story, number: int | None, due: Due) -> int | None:
        if not (chapter := next((each for each in self.old if each.number == number), None)):
            return number
        point = self.project.threads.in_chapter(story, chapter).points.get(due)
        planned = (each for each in chapter.scenes if each.card and due.text in getattr(each.card, f"{due.kind}s"))
        quotes = [max(each.paragraphs, key=len) for each in planned]
        is_shown = point and point.state == "confirmed"
        return self._home(chapter, [point.quote] if point and is_shown else quotes, is_secret=due.kind == "reveal")

    def _learned_at(self, story: Story, thread: PlannedThread, number: int, who: str) -> int:
        if not (chapter := next((each for each in self.old if each.number == number), None)):
            return number
        mentions = self.project.threads.in_chapter(story, chapter).mentions(thread)
        return self._home(chapter, [m.quote for m in mentions if (m.kind, m.who) == ("learned", who)], is_secret=True)

    def _home(self, chapter: Chapter, quotes: Sequence[str], *, is_secret: bool) -> int:
        """Find the new number of the chapter that has these words, or give the old one if they have not left it."""
        homes = [each for each in self.new if quotes and occurrences(quotes[0], chapter_paragraphs(each, ""))]
        homes = homes or [each for each in self.new if is_secret and each.id == self.second_halves.get(chapter.id)]
        return homes[0].number if homes and all(each.id != chapter.id for each in homes) else chapter.number

    def _copied_readings(self) -> Iterator[Record]:
        records = self.project.continuity.records
        for first, second in self.second_halves.items():
            if whole := records.get(ChapterReading, first):
                yield whole.model_copy(update={"key": str(second), "scenes_checksum": ""})
        for reading in records.all(ThreadReading):
            lenders = {each.id for each in self.old} & {reading.chapter_id}
            for chapter in (each for each in self.new if lenders and each.id != reading.chapter_id):
                paragraphs = chapter_paragraphs(chapter, "")
                if marks := tuple(each for each in reading.marks if each.quote and occurrences(each.quote, paragraphs)):
                    due = tuple(text for text in reading.due if any(each.about == text for each in marks))
                    key = fingerprint(chapter.id, reading.key)
                    yield reading.model_copy(update={"key": key, "chapter_id": chapter.id, "marks": marks, "due": due})

    def _copied_times(self) -> Iterator[Record]:
        """Copy a scene's time to each piece of it that has a new id, even one too short for `match_scenes` to trace."""
        records = self.project.continuity.records
        old = {scene.id: scene.text for chapter in self.old for scene in chapter.scenes}
        for scene in (scene for chapter in self.new for scene in chapter.scenes if scene.id not in old):
            if source := next((key for key, text in old.items() if scene.text.strip("*_") in text), None):
                times = (records.get(SceneTime, source), records.get(OwnSceneTime, source))
                yield from (each.model_copy(update={"key": scene.id}) for each in times if each)
