"""Find what may be names in English prose, and note what the words around each say of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from core.extraction.cast.pages import Pages
from core.extraction.cast.records import Use
from core.extraction.cast.speakers import nameless_speakers
from core.languages.en import cast_words as lexicon

_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞČĐŁŚŠŻŽ", "a-zß-öø-ž"
_SHORTENED = "Mrs?|Ms|Dr|Mme|Mlle|Prof|Capt|Col|Gen|Lt|Sgt|Rev|St|[A-HJ-Z]"
_WORD = rf"(?:{_SHORTENED})\.(?= [{_UPPER}])|(?:[ODd]['’])?[{_UPPER}][{_LOWER}]+(?:-?[{_UPPER}][{_LOWER}]+|-[a-z]+)*"
_RUN = re.compile(rf"(?=[{_UPPER}d])(?<![^\W_])(?:{_WORD})(?: (?:(?:{lexicon.PARTICLE}) )?(?:{_WORD}))*")
_AFTER = re.compile(r"(['’]s?)?(?:, (?:the|an?|who|his|her) [^,.;\"\n]{1,50},)?(?: ([a-z]+)(?: ([a-z]+))?)?")
_ASKS = re.compile(r"(?:Will|May) (?:I|you|he|she|it|we|they|th[a-z]+)\b")
_PRONOUN = re.compile(rf"[^{_UPPER}\"\n]{{0,90}}?(?:[.;] )?\b(?:([Hh]e|[Hh]is|himself)|[Ss]he|[Hh]er|herself)\b")
_DESCRIBED = re.compile(
    r",? who | (?:was|is|had been) (?:dead|killed|murdered|born|married|[\w-]+ years old)"
    r"| ha[sd] [\w ]{1,20} (?:eyes|hair)"
)
_CALLING = re.compile(r"""(?:[,"“‘'!?—] ?|\b[Oo]h |\. )(?:(?:[Mm]y )?(?:[Dd]ear(?:est)?|good|poor|old) )?$""")
_TRAILING = (lexicon.NEVER_NAMES | lexicon.SELDOM_NAMES) - lexicon.NUMBERS
_LOOKS = ("-eyed", "-haired", "-faced", "-headed")
_ENOUGH_PRONOUNS = 40


@dataclass(slots=True)
class Tally:
    """How often a name is met, and in what company."""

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


def scan(pages: Pages) -> tuple[list[Use], dict[str, Tally]]:
    """Every run of capitalised words that does not owe its capital to a full stop, and every nameless speech tag."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    uses = []
    for name, start, opens, common in _candidates(pages):
        if opens and _ASKS.match(pages.text, start):
            continue
        tally = tallies[name]
        tally.inner += not opens
        tally.common = common
        use = _observe(pages, name, start, tally)
        # "Mark my words" is not about Mark.
        if not (opens and common) or use.speaks or use.acts or use.addressed or pages.text[use.end] in "'’":
            tally.uses += 1
            uses.append(use)
    for use in nameless_speakers(pages):
        tally = tallies[use.name]
        tally.uses += 1
        tally.speaks += 1
        _note_pronoun(pages, use, tally)
        uses.append(use)
    uses.sort(key=lambda use: use.start)
    return uses, {name: tally for name, tally in tallies.items() if tally.uses}


def _candidates(pages: Pages) -> Iterator[tuple[str, int, bool, bool]]:
    """Each name, its offset, whether it opens a sentence, and whether it is more often an ordinary word."""
    text = pages.text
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
    return word.lower().rstrip(".") in lexicon.TITLES


def _trimmed(words: list[str]) -> str:
    """The name within a run: "Then Mr. Pike" and "In London Mr. Pike" both give "Mr. Pike"."""
    for place in range(len(words) - 2, 0, -1):
        if words[place] in ("Mr.", "Mrs.", "Mr", "Mrs", "Miss", "Dr.") and not _is_title(words[place - 1]):
            words = words[place:]
            break
    while words and (words[0].lower() in lexicon.NEVER_NAMES or words[0].islower() or words[0].endswith(_LOOKS)):
        words = words[1:]
    while len(words) > 1 and words[0].lower() in lexicon.SELDOM_NAMES:
        words = words[1:]
    while len(words) > 1 and words[-1].lower() in _TRAILING and not _is_title(words[-2]):
        words = words[:-1]
    return " ".join(words) if words and not words[-1].endswith(".") and not words[-1].islower() else ""


def _observe(pages: Pages, name: str, start: int, tally: Tally) -> Use:
    text, end = pages.text, start + len(name)
    use = Use(name, start, end, pages.index(start), spoken=pages.is_spoken(start))
    lead = text[max(0, start - 28) : start].rpartition("\n")[2]
    earlier = lead.lower().split() if lead.endswith(" ") else []
    if earlier and earlier[-1].lstrip("\"“‘'") in lexicon.DETERMINERS:
        tally.determined += 1
        earlier.pop()
    before = earlier[-1] if earlier else ""
    owning, after, then = match.groups("") if (match := _AFTER.match(text, end)) else ("", "", "")
    if owning and after:
        tally.human += after in lexicon.PERSONAL or then in lexicon.PERSONAL
    else:
        verb = then if after in lexicon.MANNERS or after.endswith("ly") else after
        placed = before in lexicon.PLACE_PREPOSITIONS and not (len(earlier) > 1 and _looks(earlier[-2]))
        tally.placed += placed
        subject = not placed and before not in ("of", "to", "from", "with", "for", "on", "by")
        seems = after in ("looked", "looks") and then and then not in lexicon.LOOKING and not then.endswith("ly")
        tally.gestures += subject and verb in lexicon.GESTURES
        tally.human += (subject and verb in lexicon.HUMAN_VERBS and not seems) or bool(_DESCRIBED.match(text, end))
        if subject and not use.spoken:
            inverted = before in lexicon.SPEECH_VERBS and (len(earlier) < 2 or not earlier[-2][-1].isalpha())
            tagged = verb in lexicon.SPEECH_VERBS and after != "had" and _beside_speech(pages, use)
            use.speaks = tagged or (inverted and (before == "said" or pages.has_speech(use.paragraph)))
            ongoing = after in ("was", "is") and then.endswith("ing")
            use.acts = (ongoing or lexicon.is_deed(verb)) and after != "had" and before not in ("that", "if", "whether")
            tally.speaks += use.speaks
            tally.acts += use.acts
    if use.spoken:
        tally.spoken += 1
        use.addressed = text[end] in ",.!?;" and bool(_CALLING.search(lead[-16:]))
        tally.addressed += use.addressed
    elif use.speaks or use.acts:
        _note_pronoun(pages, use, tally)
    return use


def _looks(word: str) -> bool:
    """Whether "at" after this word leads to a person."""
    return word.startswith(("look", "glanc", "star", "gaz", "smil", "laugh", "nod", "grin", "glar", "wink", "frown"))


def _beside_speech(pages: Pages, use: Use) -> bool:
    before, after = pages.narrated[max(0, use.start - 7) : use.start], pages.narrated[use.end : use.end + 50]
    return '"' in before.rpartition("\n")[2] or '"' in after.partition("\n")[0]


def _note_pronoun(pages: Pages, use: Use, tally: Tally) -> None:
    if tally.he + tally.she < _ENOUGH_PRONOUNS and (pronoun := _PRONOUN.match(pages.narrated, use.end)):
        tally.he += bool(pronoun[1])
        tally.she += not pronoun[1]
