"""What the planned threads ask of a chapter or a scene, and what its writer may know of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from core.story.plan import Character, PlannedThread, SceneCard, Story
from core.text.words import fold

THREADS_FILE = "story/threads.yaml"
_MOST_TOLD = 8


class Due(NamedTuple):
    """A clue or a reveal that a chapter must have."""

    kind: Literal["clue", "reveal"]
    text: str


class SceneSecrets(NamedTuple):
    """The truths, as they stand in one scene.

    The reader does not have the `hidden` ones by its end. Of those, the viewpoint character knows the `held` ones.
    `told` are the latest that were revealed before it. `planted` are the clues to what the scene itself reveals.
    """

    hidden: tuple[str, ...]
    held: tuple[str, ...]
    told: tuple[str, ...]
    planted: tuple[str, ...]


def due_in(threads: Sequence[PlannedThread], chapter: int) -> list[Due]:
    """List a chapter's clues and then its reveals, each once."""
    clues = [Due("clue", clue.clue) for thread in threads for clue in thread.clues if clue.chapter == chapter]
    reveals = [Due("reveal", thread.outcome) for thread in threads if thread.reveal == chapter]
    return [each for each in dict.fromkeys([*clues, *reveals]) if each.text]


def hidden_after(threads: Sequence[PlannedThread], chapter: int) -> tuple[str, ...]:
    """List the truths that the reader must not have at the end of a chapter."""
    return tuple(dict.fromkeys(each.truth for each in threads if each.truth and each.reveal_chapter > chapter))


def place_on_cards(
    threads: Sequence[PlannedThread], chapter: int, cards: Sequence[SceneCard], wanted: Mapping[str, int]
) -> list[SceneCard]:
    """Put each of a chapter's clues and reveals on exactly one card, and take off what is no longer planned.

    One stays on the first card that has it, or else goes to the scene `wanted` for it. Failing that, clues are spread
    over the scenes, and a reveal goes last, which keeps it from the most scenes.
    """
    scenes: dict[Due, int] = {}
    for index, due in enumerate(due_in(threads, chapter) if cards else ()):
        having = (n for n, card in enumerate(cards, 1) if due.text in getattr(card, f"{due.kind}s"))
        usual = len(cards) if due.kind == "reveal" else index % len(cards) + 1
        scenes[due] = next(having, min(wanted.get(due.text, usual), len(cards)))

    def share(kind: str, scene: int) -> tuple[str, ...]:
        return tuple(due.text for due, number in scenes.items() if (due.kind, number) == (kind, scene))

    return [
        card.model_copy(update={"clues": share("clue", scene), "reveals": share("reveal", scene)})
        for scene, card in enumerate(cards, 1)
    ]


def scene_secrets(story: Story, chapter: int, cards: Sequence[SceneCard], scene: int) -> SceneSecrets:
    """Sort the truths for a scene, given cards that `place_on_cards` has been over."""
    card, so_far = cards[scene - 1], {text for each in cards[:scene] for text in each.reveals}
    secrets = sorted((each for each in story.threads if each.truth), key=lambda each: each.reveal_chapter)
    out = [each for each in secrets if each.reveal_chapter < chapter + (each.outcome in so_far)]
    hidden = [each for each in secrets if each not in out]
    clues = (clue for each in story.threads if each.outcome in card.reveals for clue in each.clues)
    viewpoint = full_name(card.viewpoint, story.cast)

    def is_held(thread: PlannedThread) -> bool:
        since = (each.who for each in thread.learns if each.chapter < chapter and not card.flashback)
        return any(full_name(name, story.cast) == viewpoint for name in (*thread.known_to, *since))

    return SceneSecrets(
        tuple(dict.fromkeys(each.truth for each in hidden)),
        tuple(each.truth for each in hidden if is_held(each)),
        tuple(each.truth for each in out if each.outcome not in card.reveals)[-_MOST_TOLD:],
        tuple(clue.clue for clue in clues if clue.chapter and clue.chapter < chapter),
    )


def full_name(name: str, cast: Sequence[Character]) -> str:
    """Return the name on the sheet of the one person whom this can mean, or else the name as it is."""
    wanted = fold(name)
    exact = [sheet for sheet in cast if wanted in map(fold, (sheet.name, *sheet.aliases))]
    partial = [sheet for sheet in cast if wanted and set(wanted.split()) <= set(fold(sheet.name).split())]
    return found[0].name if len(found := exact or partial) == 1 else name


def follow_chapters(
    threads: Sequence[PlannedThread], were: Sequence[PlannedThread], renumber: Callable[[int], int]
) -> tuple[PlannedThread, ...]:
    """Give the threads the new numbers of chapters that have moved.

    A number that is not in the threads as they `were` was typed along with the move, and so is a new one already.
    """
    followed = []
    for thread in threads:
        kin = [old for old in were if old.name == thread.name] or [
            old for old in were if old.name not in {each.name for each in threads}
        ]
        old_clues = [clue for old in kin for clue in old.clues]
        texts = {clue.clue for clue in thread.clues}
        reworded = {clue.chapter for clue in old_clues if clue.clue not in texts}
        clues = (
            clue.model_copy(update={"chapter": renumber(clue.chapter)})
            if clue.chapter and (clue in old_clues or clue.chapter in reworded)
            else clue
            for clue in thread.clues
        )
        learns = (
            each.model_copy(update={"chapter": renumber(each.chapter)}) if any(each in o.learns for o in kin) else each
            for each in thread.learns
        )
        reveal = thread.reveal
        if isinstance(reveal, int) and any(old.reveal == reveal for old in kin):
            reveal = renumber(reveal)
        followed.append(thread.model_copy(update={"clues": tuple(clues), "learns": tuple(learns), "reveal": reveal}))
    return tuple(followed)
