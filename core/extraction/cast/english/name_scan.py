"""Find what may be names in English prose, and count what the words around each say of it.

It also finds the speakers whom no tag names: the narrator, people who have only a description, and those shown by a
gesture.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import NARRATOR, NameUse
from core.languages.en import cast_words

_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞČĐŁŚŠŻŽ", "a-zß-öø-ž"
_SHORTENED = f"{cast_words.ABBREVIATIONS}|[A-HJ-Z]"
_WORD = rf"(?:{_SHORTENED})\.(?= [{_UPPER}])|(?:[ODd]['’])?[{_UPPER}][{_LOWER}]+(?:-?[{_UPPER}][{_LOWER}]+|-[a-z]+)*"
_RUN = re.compile(rf"(?=[{_UPPER}d])(?<![^\W_])(?:{_WORD})(?: (?:(?:{cast_words.PARTICLE}) )?(?:{_WORD}))*")
_AFTER = re.compile(r"(['’]s?)?(?:, (?:the|an?|who|his|her) [^,.;\"\n]{1,50},)?(?: ([a-z]+)(?: ([a-z]+))?)?")
_ASKS = re.compile(r"(?:Will|May) (?:I|you|he|she|it|we|they|th[a-z]+)\b")
_PRONOUN = re.compile(rf"[^{_UPPER}\"\n]{{0,90}}?(?:[.;] )?\b(?:([Hh]e|[Hh]is|himself)|[Ss]he|[Hh]er|herself)\b")
_DESCRIBED = re.compile(
    r",? who | (?:was|is|had been) (?:dead|killed|murdered|born|married|[\w-]+ years old)"
    r"| ha[sd] [\w ]{1,20} (?:eyes|hair)"
)
_CALLING = re.compile(r"""(?:[,"“‘'!?—] ?|\b[Oo]h |\. )(?:(?:[Mm]y )?(?:[Dd]ear(?:est)?|good|poor|old) )?$""")
_TRAILING = (cast_words.NEVER_NAMES | cast_words.SELDOM_NAMES) - cast_words.NUMBERS
_ENOUGH_PRONOUNS = 40
_SAID = "|".join(sorted(cast_words.SPEECH_VERBS))
_ROLE = r"[a-z-]+(?: [a-z-]+){0,2}?"
_ROLE_END = r"(?=[,.;:!—]| (?:to|in|with|at|as|and|who|from|after|when|\w+ly|\w+ing)\b)"
_TAG = re.compile(rf'" (?:(?:{_SAID}) (?:(I)\b|(the {_ROLE}){_ROLE_END})|(?:(I)|([Tt]he {_ROLE})) (?:{_SAID})\b)')
_I_DID = re.compile(r"I(?<!\w.) ([a-z]+)")
_LOWER_WORD = re.compile("[a-z]+")
_LONGEST_GESTURE = 40


@dataclass(slots=True)
class NameCounts:
    """How often a name is met, and in what company.

    `inner` counts the uses that open no sentence, `spoken` those within speech, `human` those beside a word that fits
    only people, `placed` those after "in" or the like, and `determined` those after "the" or the like. `he` and `she`
    count the pronouns that follow it. It is `common` if it is more often an ordinary word.
    """

    uses: int = 0
    inner: int = 0
    spoken: int = 0
    speaks: int = 0
    acts: int = 0
    human: int = 0
    gestures: int = 0
    addressed: int = 0
    placed: int = 0
    determined: int = 0
    he: int = 0
    she: int = 0
    common: bool = False


def scan_names(book: FlatText) -> tuple[list[NameUse], dict[str, NameCounts]]:
    """Find and count the capitalised runs that may be names, and the speech tags that have no name."""
    name_counts: dict[str, NameCounts] = defaultdict(NameCounts)
    uses = []
    for name, start, opens, common in _candidates(book):
        if opens and _ASKS.match(book.text, start):
            continue
        counts = name_counts[name]
        counts.inner += not opens
        counts.common = common
        use = _observe(book, name, start, counts)
        # "Mark my words" is not about Mark.
        if not (opens and common) or use.speaks or use.acts or use.addressed or book.text[use.end] in "'’":
            counts.uses += 1
            uses.append(use)
    for use in _nameless_speakers(book):
        counts = name_counts[use.name]
        counts.uses += 1
        counts.speaks += 1
        _note_pronoun(book, use, counts)
        uses.append(use)
    uses.sort(key=lambda use: use.start)
    return uses, {name: counts for name, counts in name_counts.items() if counts.uses}


def _candidates(book: FlatText) -> Iterator[tuple[str, int, bool, bool]]:
    """Each name, its offset, whether it opens a sentence, and whether it is more often an ordinary word."""
    text = book.text
    runs = [(run[0], run.start(), _opens(text, run.start())) for run in _RUN.finditer(text)]
    distinct = Counter((run, opens) for run, _, opens in runs)
    capitalised: Counter[str] = Counter()
    for (run, opens), count in distinct.items():
        for word in run.split()[opens:]:
            capitalised[word] += count
    tokens: Counter[str] = Counter()
    for start in range(0, len(text), 100_000):
        tokens.update(text[start : start + 100_000].split())

    def is_common(word: str) -> bool:
        lower = word.lower()
        adverb = not capitalised[word] and len(word) > 7 and word.endswith(("ly", "ing"))
        return adverb or tokens[lower] + tokens[f"{lower},"] + tokens[f"{lower}."] > capitalised[word]

    names = {}
    for run, opens in distinct:
        words = run.split()
        first = int(opens and len(words) > 1 and not _is_title(words[0]) and is_common(words[0]))
        if name := _trimmed(words[first:]):
            shift = run.index(name)
            common = " " not in name and is_common(name)
            if not (common and opens and not capitalised[name] and len(runs) > 500):
                names[run, opens] = name, shift, opens and not shift, common
    for run, start, opens in runs:
        if found := names.get((run, opens)):
            yield found[0], start + found[1], found[2], found[3]


def _opens(text: str, start: int) -> bool:
    return text[start - 1] != " " or not (text[start - 2].isalpha() or text[start - 2] in ",;")


def _is_title(word: str) -> bool:
    return word.lower().rstrip(".") in cast_words.TITLES


def _trimmed(words: list[str]) -> str:
    """The name within a run: "Then Mr. Pike" and "In London Mr. Pike" both give "Mr. Pike"."""
    for place in range(len(words) - 2, 0, -1):
        if words[place] in cast_words.STARTS_A_NAME and not _is_title(words[place - 1]):
            words = words[place:]
            break
    while words and (
        words[0].lower() in cast_words.NEVER_NAMES or words[0].islower() or words[0].endswith(cast_words.LOOKS_ENDINGS)
    ):
        words = words[1:]
    while len(words) > 1 and words[0].lower() in cast_words.SELDOM_NAMES:
        words = words[1:]
    while len(words) > 1 and words[-1].lower() in _TRAILING and not _is_title(words[-2]):
        words = words[:-1]
    return " ".join(words) if words and not words[-1].endswith(".") and not words[-1].islower() else ""


def _observe(book: FlatText, name: str, start: int, counts: NameCounts) -> NameUse:
    text, end = book.text, start + len(name)
    use = NameUse(name, start, end, book.index(start), spoken=book.is_spoken(start))
    lead = text[max(0, start - 28) : start].rpartition("\n")[2]
    earlier = lead.lower().split() if lead.endswith(" ") else []
    if earlier and earlier[-1].lstrip("\"“‘'") in cast_words.DETERMINERS:
        counts.determined += 1
        earlier.pop()
    before = earlier[-1] if earlier else ""
    owning, after, then = match.groups("") if (match := _AFTER.match(text, end)) else ("", "", "")
    if owning and after:
        counts.human += after in cast_words.PERSONAL or then in cast_words.PERSONAL
    else:
        verb = then if after in cast_words.MANNERS or after.endswith("ly") else after
        placed = before in cast_words.PLACE_PREPOSITIONS and not (len(earlier) > 1 and _looks(earlier[-2]))
        counts.placed += placed
        subject = not placed and before not in cast_words.OBJECT_PREPOSITIONS
        seems = after in ("looked", "looks") and then and then not in cast_words.LOOKING and not then.endswith("ly")
        counts.gestures += subject and verb in cast_words.GESTURES
        counts.human += (subject and verb in cast_words.HUMAN_VERBS and not seems) or bool(_DESCRIBED.match(text, end))
        if subject and not use.spoken:
            inverted = before in cast_words.SPEECH_VERBS and (len(earlier) < 2 or not earlier[-2][-1].isalpha())
            tagged = verb in cast_words.SPEECH_VERBS and after != "had" and _beside_speech(book, use)
            use.speaks = tagged or (inverted and (before == "said" or book.has_speech(use.paragraph)))
            ongoing = after in ("was", "is") and then.endswith("ing")
            use.acts = (
                (ongoing or cast_words.is_deed(verb)) and after != "had" and before not in ("that", "if", "whether")
            )
            counts.speaks += use.speaks
            counts.acts += use.acts
    if use.spoken:
        counts.spoken += 1
        use.addressed = text[end] in ",.!?;" and bool(_CALLING.search(lead[-16:]))
        counts.addressed += use.addressed
    elif use.speaks or use.acts:
        _note_pronoun(book, use, counts)
    return use


def _looks(word: str) -> bool:
    """Whether "at" after this word leads to a person."""
    return word.startswith(cast_words.LOOKING_STEMS)


def _beside_speech(book: FlatText, use: NameUse) -> bool:
    before, after = book.narrated[max(0, use.start - 7) : use.start], book.narrated[use.end : use.end + 50]
    return '"' in before.rpartition("\n")[2] or '"' in after.partition("\n")[0]


def _note_pronoun(book: FlatText, use: NameUse, counts: NameCounts) -> None:
    if counts.he + counts.she < _ENOUGH_PRONOUNS and (pronoun := _PRONOUN.match(book.narrated, use.end)):
        counts.he += bool(pronoun[1])
        counts.she += not pronoun[1]


def _nameless_speakers(book: FlatText) -> Iterator[NameUse]:
    for tag in _TAG.finditer(book.narrated):
        group = tag.lastindex or 0
        name = NARRATOR if tag[group] == "I" else tag[group].lower()
        yield NameUse(name, *tag.span(group), book.index(tag.start(group)), speaks=True)


def narrator_on_stage(book: FlatText) -> Iterator[NameUse]:
    """Find the first thing that "I" did in each scene."""
    scene = None
    for deed in _I_DID.finditer(book.narrated):
        if (here := book.scene_at(deed.start())) is not scene and cast_words.is_deed(deed[1]):
            scene = here
            yield NameUse(NARRATOR, deed.start(), deed.start() + 1, book.index(deed.start()), acts=True)


def credit_gestures(book: FlatText, uses: Sequence[NameUse]) -> None:
    """Credit each speech that has no tag to the one person who acts in its short paragraph."""
    for index, here in groupby(uses, key=lambda use: use.paragraph):
        actors = [use for use in here if use.acts or use.speaks]
        if len(actors) == 1 and not actors[0].speaks and book.has_speech(index):
            paragraph = book.paragraphs[index]
            told = _LOWER_WORD.findall(book.narrated, paragraph.start, paragraph.start + len(paragraph.text))
            actors[0].speaks = len(told) <= _LONGEST_GESTURE and cast_words.SPEECH_VERBS.isdisjoint(told)
