"""Plan a book by filling in its blanks. Nothing that the author wrote is changed."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from core.llm.asker import Asker
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.reply_schemas import choice, items, matching, shape, text
from core.progress import Progress
from core.story.base import Frozen
from core.story.chapter import Chapter
from core.story.plan import Character, PlannedThread, Story
from core.text.paragraphs import paragraphs, sentences

_POINTS_OF_VIEW = ("third person limited", "first person", "third person omniscient")
_SHEETS_A_CALL = 6
_CHAPTERS_A_CALL = 12
_CHAPTERS_IN_VIEW = 10

T = TypeVar("T", bound=Frozen)


def plan_bible(story: Story, model: Model, latest: Chapter | None) -> Story:
    """Fill the bible's blanks.

    The bible describes the voice of the author's sample or else, if a chapter is written, of its opening.
    """
    if not (wanted := story.bible.blanks):
        return story
    asker = Asker(model, story.bible.language, "planner")
    choices = 1 if model.small else None  # A small model writes in the third person and the past, whatever it chose.
    fields = {
        "premise": text(asker.size(500), 20),
        "genre": text(60),
        "synopsis": text(asker.size(1_800), 80),
        "title": text(60),
        "style": text(asker.size(450), 10),
        "point_of_view": choice(_POINTS_OF_VIEW[:choices], _POINTS_OF_VIEW[0]),
        "tense": choice(("past", "present")[:choices], "past"),
        "world_rules": items(text(200), 0, 0 if model.small else 6),
    }
    blocks = paragraphs(story.bible.voice_sample) or [block for _, block in (latest.paragraphs() if latest else ())]
    opening = [sentence for block in blocks for sentence in sentences(block)]
    sample = " ".join(opening[: next(asker.batches(opening, min(1_200, model.window // 8))).stop])
    length = sum(sum(chapter.scene_lengths) for chapter in story.chapters)
    question = planning_question(
        asker, story, "bible", "bible", 1_400, wanted=wanted, chapters=len(story.chapters), length=length, sample=sample
    )
    answer = model.data(question, shape("StoryBible", **{name: fields[name] for name in wanted}))
    return story.model_copy(update={"bible": _filled(story.bible, answer)})


def plan_cast(story: Story, model: Model) -> Story:
    """Invent a cast if there is none; otherwise complete the sheets that have no description.

    A sequel's first plan also gives its people new wants and arcs, and adds those whom it needs.
    """
    asker = Asker(model, story.bible.language, "planner")
    sheet = {"description": text(asker.size(480), 20)}
    if not model.small:
        sheet |= {"role": text(60), "voice": text(200), "want": text(200), "arc": text(400)}
    if not story.cast:
        return story.model_copy(update={"cast": _invent_cast(story, asker, sheet)})
    cast = list(story.cast)
    if story.bible.previously and not model.small and not any(act.summary for act in story.acts):
        cast = _with_new_parts(cast, _invent_cast(story, asker, sheet))
    while blank := [index for index, character in enumerate(cast) if not character.description][:_SHEETS_A_CALL]:
        names = [cast[index].name for index in blank]
        question = planning_question(
            asker, story, f"characters_{blank[0] + 1}", "characters", 320 * len(names), names=names
        )
        sheets = items(shape("Character", **sheet), len(names), len(names), enough=1)
        for index, answer in zip(
            blank, model.data(question, shape("Cast", characters=sheets))["characters"], strict=False
        ):
            cast[index] = _filled(cast[index], answer)
    return story.model_copy(update={"cast": tuple(cast)})


def _with_new_parts(cast: Sequence[Character], planned: Sequence[Character]) -> list[Character]:
    """Fill the blanks of a sequel's sheets from a newly planned cast, and put that cast first."""
    places = {name.casefold(): n for n, each in enumerate(cast) for name in (*each.aliases, each.name)}
    first: dict[object, Character] = {}
    for each in planned:
        place = places.get(each.name.casefold())
        sheet = each if place is None else cast[place] if cast[place].arc else _filled(cast[place], each.model_dump())
        first.setdefault(each.name if place is None else place, sheet)
    return [*first.values(), *(each for place, each in enumerate(cast) if place not in first)]


def _invent_cast(story: Story, asker: Asker, sheet: Mapping[str, Any]) -> tuple[Character, ...]:
    small = asker.model.small
    most = 3 if small else min(10, 4 + len(story.chapters) // 4)
    # Asked for a name, a small model gives a role, such as "Brother #1".
    word = matching("^[A-Z][a-z]{2,11}$")
    name = (
        {"first_name": word, "surname": word} if small and story.bible.language == "English" else {"name": text(40, 2)}
    )
    question = planning_question(asker, story, "characters", "characters", 320 * most, names=[], most=most)
    reply = shape("Cast", characters=items(shape("Character", **name, **sheet), 3, most, enough=1))
    cast: dict[str, Character] = {}
    for answer in asker.model.data(question, reply)["characters"]:
        full_name = " ".join(answer.pop(part) for part in name)
        cast.setdefault(full_name.casefold(), Character(name=full_name, **answer))
    return tuple(cast.values())


def plan_acts(story: Story, model: Model) -> Story:
    """Fill in the acts' titles and summaries."""
    if all(act.summary for act in story.acts):
        return story
    asker, count = Asker(model, story.bible.language, "planner"), len(story.acts)
    acts = [(act, _span(story, number)) for number, act in enumerate(story.acts, 1)]
    question = planning_question(asker, story, "acts", "acts", 450 * count, acts=acts)
    size = min(1_400, model.window // count)
    act = shape("Act", summary=text(asker.size(size), 40), title=text(60))
    answers = model.data(question, shape("Acts", acts=items(act, count, count)))["acts"]
    return story.model_copy(update={"acts": tuple(map(_filled, story.acts, answers))})


def plan_chapters(story: Story, model: Model, progress: Progress) -> Story:
    """Fill in the chapters' titles and synopses.

    Code names the chapters that each request is for, and asks again for any that a reply leaves out.
    """
    asker, chapters = Asker(model, story.bible.language, "planner"), list(story.chapters)
    per_call = 3 if model.small else min(_CHAPTERS_A_CALL, model.window // 800)
    chapter = shape("Chapter", synopsis=text(asker.size(750), 40), title=text(60))
    while blank := [number for number, entry in enumerate(chapters, 1) if not entry.synopsis]:
        act = chapters[blank[0] - 1].act
        numbers = [number for number in blank[:per_call] if chapters[number - 1].act == act]
        progress.step(f"Outlining chapter{_range(numbers)} of {len(chapters)}")
        nearby = range(max(1, numbers[0] - _CHAPTERS_IN_VIEW), min(len(chapters), numbers[-1] + 2) + 1)
        question = planning_question(
            asker,
            story.model_copy(update={"chapters": tuple(chapters)}),
            f"chapters_{numbers[0]}",
            "chapters",
            220 * len(numbers),
            sorted(nearby, key=lambda number: abs(number - numbers[0])),
            numbers=numbers,
            direction=list(dict.fromkeys(note for number in numbers for note in story.direction(number))),
            acts=story.acts,
            act=story.acts[act - 1],
            act_number=act,
            span=_span(story, act),
            total=len(chapters),
            ends_book=story.ends_with(numbers[-1]),
            ends_act=not story.bible.ongoing and all(entry.act != act for entry in chapters[numbers[-1] :]),
        )
        reply = shape("Chapters", chapters=items(chapter, len(numbers), len(numbers), enough=1))
        for number, answer in zip(numbers, model.data(question, reply)["chapters"], strict=False):
            chapters[number - 1] = _filled(chapters[number - 1], answer)
    return story.model_copy(update={"chapters": tuple(chapters)})


def planning_question(
    asker: Asker, story: Story, step: str, task: str, reply_tokens: int, view: Sequence[int] = (), **values: object
) -> Question:
    """Build a planning request.

    With as much of the threads, the cast and then the outline as the window holds. `view` ranks the chapters to show.
    """

    threads = threads_in_view(asker, story, view[0] if view else 1)

    def ask(cast: Sequence[Character], outline: Sequence[str]) -> Question:
        book = {"bible": story.bible, "cast": cast, "outline": outline, "threads": threads}
        return asker.question(step, f"planning/{task}", reply_tokens, **book, **values)

    room = asker.model.room(ask([], [])) - 40
    sheets = [" ".join((person.name, person.description, person.want, person.arc)) for person in story.cast]
    cast = story.cast[: next(asker.batches(sheets, room * 2 // 3)).stop]
    room = asker.model.room(ask(cast, [])) - 20
    total = len(story.chapters)
    # Without a ranking, an outline that is too long is thinned evenly: the ends first, then every 2^n-th chapter.
    ranked = view or sorted(range(1, total + 1), key=lambda number: (number not in (1, total), -(number & -number)))
    lines = {}
    for number in ranked:
        entry = story.chapters[number - 1]
        line = f"Chapter {number}: " + ". ".join(filter(None, (entry.title, entry.synopsis)))
        if (entry.title or entry.synopsis) and (room := room - asker.model.count(line) - 1) >= 0:
            lines[number] = line
    return ask(cast, [lines[number] for number in sorted(lines)])


def threads_in_view(asker: Asker, story: Story, chapter: int) -> list[PlannedThread]:
    """Choose the threads for a planning request, those that move nearest to `chapter` first.

    A small model would copy a secret into its plan, and gets none.
    """

    def distance(thread: PlannedThread) -> int:
        return min(abs(n - chapter) for n in (thread.reveal_chapter, *(clue.chapter or 0 for clue in thread.clues)))

    room, chosen = 0 if asker.model.small else asker.model.window // 8, []
    for thread in sorted(story.threads, key=distance):
        if (room := room - asker.model.count(thread.model_dump_json())) >= 0:
            chosen.append(thread)
    return [thread for thread in story.threads if thread in chosen]


def _filled(part: T, answer: Mapping[str, Any]) -> T:
    given = part.model_dump()
    return type(part)(**given | {name: value for name, value in answer.items() if not given[name]})


def _span(story: Story, act: int) -> str:
    numbers = [number for number, chapter in enumerate(story.chapters, 1) if chapter.act == act]
    return f"chapter{_range(numbers)}" if numbers else "no chapters yet"


def _range(numbers: Sequence[int]) -> str:
    return f" {numbers[0]}" if len(numbers) == 1 else f"s {numbers[0]} to {numbers[-1]}"
