"""Every kind of planted error, with the innocent look-alikes that go with it."""

from planting.novels import Voice
from planting.recipes import Kind, Recipe, Step, case

_THIRD: tuple[Voice, ...] = ("third",)
_CHINESE: tuple[Voice, ...] = ("chinese",)


def _dead(name: str, prefix: str, count: int, voices: tuple[Voice, ...]) -> Kind:
    died, acts, mourned, not_dead = (prefix + pool for pool in ("died", "acts", "mourned", "not_dead"))
    innocents = (case(died, mourned), case(not_dead, acts), case(died, mourned))
    return Kind(name, "character_state", "error", count, (case(died, acts),), innocents, voices=voices)


def _changed(slot: str, pool: str) -> Step:
    return Step(pool, swap={slot: f"{{wrong_{slot}}}"})


def _respelled(slot: str, first: Step | str, second: str) -> Recipe:
    opening = Step(first) if isinstance(first, str) else first
    return case(Step(opening.pool, swap={slot: "grey"}, into=opening.into), Step(second, swap={slot: "gray"}))


def _aged(slot: str) -> Step:
    return Step("aged_again", swap={"age": f"{{{slot}}}", "age_digits": f"{{{slot}_digits}}"})


def _dated_scenes(third: Step) -> Recipe:
    """The scenes on both sides are in order, so that only the third can be the misplaced one."""
    return case("opens", Step("opens", day=4), third, Step("opens", day=9), layout="scenes")


def _carded_scenes(time: str, flashback: bool = False) -> Recipe:
    first, second, last = (Step("undated", card={"time": f"day {day}, morning"}) for day in (10, 12, 15))
    third = Step("undated", target=True, card={"time": time, "flashback": flashback})
    return case(first, second, third, last, layout="scenes")


def _elsewhere(time: str, pool: str = "there", who: str = "name", flashback: bool = False) -> Recipe:
    here = Step("here", facts=(("name", "LOCATED_IN", "place"),), card={"time": "day 8, noon", "location": "{place}"})
    card: dict[str, str | bool] = {"time": time, "location": "{other_place}", "flashback": flashback}
    return case(here, Step(pool, facts=((who, "LOCATED_IN", "other_place"),), card=card), layout="scenes")


def _events(*events: tuple[str, int]) -> Recipe:
    """An event told after a later one is a flashback. The finding may be at the effect or at the stated link."""
    steps = [
        Step(
            event,
            target=event == "effect",
            facts=((event, "APPEARS_IN", ""),),
            card={"time": f"day {day}, afternoon", "flashback": day < events[0][1]},
        )
        for event, day in events
    ]
    link = Step("link", target=True, facts=(("cause", "CAUSES", "effect"),), card={"time": "day 20, evening"})
    return case(*steps, link, layout="scenes")


def _repeated(name: str, prefix: str, count: int, voices: tuple[Voice, ...]) -> Kind:
    step = Step(f"{prefix}carrier", target=True)
    twice = case(step, step, layout="near", phrase=f"{prefix}phrase")
    thrice, short = (case(step, step, step, layout="near", phrase=prefix + pool) for pool in ("phrase", "short_phrase"))
    return Kind(name, "repetition", "info", count, (thrice,), (twice, short), voices=voices)


def _copied(name: str, count: int, voices: tuple[Voice, ...]) -> Kind:
    errors = (Recipe((), copy="exact"), Recipe((), copy="retouched"), Recipe((), copy="one"))
    return Kind(name, "repetition", "warning", count, errors, (Recipe((), copy="line"),), voices=voices)


def _drift(name: str, severity: str, count: int, voices: tuple[Voice, ...], pool: str, *innocents: Recipe) -> Kind:
    return Kind(name, "voice", severity, count, (case(pool),), innocents, voices=voices)


_LEARNS = Step("learns", facts=(("name", "KNOWS_ABOUT", "secret"),))
_OWNS = Step("owns", facts=(("name", "OWNS", "item"),))
_GIVES = Step("gives", facts=(("other", "OWNS", "item"),))
_LOSES = Step("loses", facts=(("name", "LOST", "item"),))
_REGAINS = Step("regains", facts=(("name", "OWNS", "item"),))
_SHEET, _LORE, _RULE = Step("sheet", into="sheet"), Step("lore", into="lore"), Step("rule", into="rule")

KINDS = (
    _dead("dead", "", 40, ("third", "first")),
    _dead("dead-chinese", "zh_", 12, _CHINESE),
    Kind(
        "traits",
        "character_state",
        "error",
        24,
        (case("eyes", _changed("eyes", "eyes_again")), case("hair", _changed("hair", "hair_again"))),
        (
            case("eyes", "other_eyes"),
            case("hair", "other_hair"),
            _respelled("eyes", "eyes", "eyes_again"),
            case("eyes", "other_eyes"),
            case("hair", "hair_again"),
        ),
    ),
    Kind(
        "ages",
        "timeline",
        "error",
        18,
        (case("aged", _aged("younger")), case("aged", _aged("younger")), case("aged", _aged("older"), layout="near")),
        (case("aged", "other_age"), case("aged", "other_age"), case("aged", "aged_again", layout="near")),
    ),
    Kind(
        "weekday",
        "timeline",
        "error",
        12,
        (
            case(Step("dated", slip=2)),
            case(Step("dated", slip=-1)),
            case("dated_without_year", Step("dated_without_year", day=3, slip=2), layout="near"),
        ),
        (
            case("dated"),
            case(Step("other_date", slip=3)),
            case("dated_without_year", Step("dated_without_year", day=3), layout="near"),
        ),
        alone=True,
    ),
    Kind(
        "backwards",
        "timeline",
        "error",
        8,
        (_dated_scenes(Step("opens", target=True, day=-20)),),
        (_dated_scenes(Step("flashback", day=-30)),) * 2 + (_dated_scenes(Step("opens", day=6)),),
        voices=_THIRD,
        alone=True,
    ),
    Kind(
        "backwards-cards",
        "timeline",
        "error",
        4,
        (_carded_scenes("day 4, evening"), _carded_scenes("Day 7")),
        (_carded_scenes("day 4, evening", flashback=True), _carded_scenes("day 12, dusk")),
        "scene times",
        _THIRD,
        alone=True,
    ),
    Kind(
        "two-places",
        "timeline",
        "error",
        6,
        (_elsewhere("day 8, noon"),),
        (
            _elsewhere("day 19, noon"),
            _elsewhere("day 8, noon", "spoken_of_there", "other"),
            _elsewhere("day 1, noon", flashback=True),
        ),
        "scene times, places",
        _THIRD,
        alone=True,
    ),
    Kind(
        "cause",
        "timeline",
        "error",
        6,
        (_events(("effect", 5), ("cause", 9)),),
        (_events(("cause", 5), ("effect", 9)), _events(("effect", 9), ("cause", 5))),
        "scene times, events, causes",
        _THIRD,
        alone=True,
    ),
    Kind(
        "knowledge",
        "character_state",
        "error",
        12,
        (case(Step("uses_knowledge", target=True), _LEARNS),),
        (case("ignorant", _LEARNS), case(_LEARNS, "uses_knowledge"), case("ignorant", _LEARNS)),
        "who learns what",
    ),
    Kind(
        "possession",
        "possession",
        "warning",
        12,
        (case(_OWNS, _GIVES, "uses_item"), case(_OWNS, _LOSES, "uses_item")),
        (case(_OWNS, _GIVES, "misses_item"),) * 2 + (case(_OWNS, _GIVES, _REGAINS, "uses_item"),),
        "who has what",
    ),
    Kind(
        "setting-sheet",
        "setting",
        "warning",
        6,
        (case(_SHEET, _changed("eyes", "eyes_again")),),
        (_respelled("eyes", _SHEET, "eyes_again"), case(_SHEET, "other_eyes")),
        "a character sheet",
    ),
    Kind(
        "setting-lore",
        "setting",
        "warning",
        4,
        (case(_LORE, _changed("paint", "shows_item")),),
        (_respelled("paint", _LORE, "shows_item"), case(_LORE, "beside_item")),
        "a lore entry",
    ),
    Kind(
        "setting-rule",
        "setting",
        "warning",
        4,
        (case(_RULE, "breaks_rule"),),
        (case(_RULE, "keeps_rule"),),
        "a world rule",
    ),
    _copied("copied", 12, ("third", "first")),
    _copied("copied-chinese", 3, _CHINESE),
    _repeated("repeated", "", 6, ("third", "first")),
    _repeated("repeated-chinese", "zh_", 2, _CHINESE),
    _drift(
        "into-first-person",
        "warning",
        8,
        _THIRD,
        "first_person",
        *(case("first_person_quoted"),) * 2,
        case("other_narrator", layout="scenes"),
    ),
    _drift("into-third-person", "warning", 4, ("first",), "third_person", case("about_another")),
    _drift("tense", "warning", 8, ("third", "first"), "present", case("present_quoted")),
    _drift("language", "error", 8, ("third", "first"), "foreign", case("foreign_quoted")),
    _drift("language-chinese", "error", 4, _CHINESE, "zh_foreign", case("zh_foreign_quoted")),
)
