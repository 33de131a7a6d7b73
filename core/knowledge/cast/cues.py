"""Where English prose may state a death or a colour. The rules are costly, and read only the sentences found here."""

from collections import defaultdict
from collections.abc import Iterator

from core.knowledge.cast.pages import Pages
from core.knowledge.topics import DEATHBED, HARMS, ILLNESSES
from core.knowledge.values import COLOUR_WORDS


class _Phrases:
    """Words and short phrases, each filed under its longest word so that a paragraph's words find them at once."""

    def __init__(self, listing: str) -> None:
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for words in map(str.split, listing.split(",")):
            self._by_word[max(words, key=len)].append(f" {' '.join(words)} ")

    def offsets(self, text: str, words: set[str]) -> Iterator[int]:
        for word in self._by_word.keys() & words:
            for phrase in self._by_word[word]:
                at = text.find(phrase)
                while at >= 0:
                    yield at + 1
                    at = text.find(phrase, at + 1)


_PLAIN = _Phrases(
    f"""died, dies, die, finished, cold that, chill, burying, his days, her days, they laid, women laid,
    neighbours laid, neighbors laid, bled out, to pieces, service for, s throat, his throat, her throat, pyre,
    shovelled, shoveled, vault, tomb, crypt, no longer breathing, dying where, dying instantly, dying of, dead, death,
    killed, kills, killing, murder, murdered, slain, slew, drowned, drowns, drowning, corpse, lifeless, perished,
    perishes, executed, execution, hanged, beheaded, expired, suicide, assassinated, assassination, guillotined,
    slaughtered, butchered, massacred, strangled, electrocuted, martyred, lynched, garrotted, garroted, gunned,
    cremated, interred, interment, entombed, succumbed, buried, burial, funeral, coffin, decease, demise, obsequies,
    obituary, inquest, autopsy, knell, headstone, gravestone, tombstone, alive, survive, survived, resurrected,
    churchyard, cemetery, claimed, fatal, last breath, final breath, another breath, his last, her last, passed away,
    passes away, passed peacefully, passed quietly, passed gently, to rest, own life, lost his life, lost her life,
    gave his life, gave her life, down his life, down her life, him his life, her her life, with his life,
    with her life, s life, this life, to life, the life of, life left, life went, life ebbed, life drained, from life,
    out of life, a mortal, the sod, his end, her end, an end of, his maker, her maker, his reward, her reward, s body,
    his body, her body, the body of, s ashes, s remains, the remains of, s grave, his grave, her grave, the grave,
    a grave, s widow, the stake, carried off, him off, her off, up the ghost, up his soul, up her soul, this world,
    in his sleep, in her sleep, wake for, passing bell, not live, never lived, not last, never woke, never awoke,
    never waked, never breathed, never regained, was no more, breathed no more, ceased to breathe, ceased to live,
    through the heart, through the head, through the brain, to the heart, went down with, at sea, all hands,
    to the earth, in the earth, eyes for, in battle, in action, the fallen, poisoned himself, poisoned herself, blond,
    blonde, brunette, redhead, {", ".join(ILLNESSES)}"""
)
_AT_A_DEATHBED = _Phrases(
    """was gone, had gone, slipped away, drifted away, faded away, passed on, passed at, passed in, passed that,
    stopped breathing, ceased breathing, his neck, her neck, s neck, and stiff, stiff and, quite cold, past help,
    beyond help, beyond all, past all, saving, at peace, at rest, never moved, never stirred, never rose, never got,
    never spoke, never recovered, never came, not move, not stir, not wake, not recover, not get up, heart stopped,
    heart ceased, heart gave, heart failed, heart had, breathing stopped, breathing ceased, breath stopped, pulse,
    covered his, covered her, sheet, closed his, closed her, was over, all over, end came, extinct"""
)
_OUTCOMES = _Phrases(
    """death was, death followed, death ensued, in death, of death, fatal, proved mortal, was mortal, extinct,
    the death, all was over, the funeral, the burial, the inquest, the body was, the corpse was, the undertaker,
    passing bell"""
)
_HARMS = _Phrases(",".join(HARMS))
_FEATURES = _Phrases(
    """eyes, eye, eyed, irises, orbs, gaze, stare, glance, hair, hairs, haired, head, headed, curl, curls, braid,
    braids, plait, plaits, lock, locks, tresses, ponytail, mane, mop, thatch, ringlets, fringe, bun, bob"""
)
_COLOURS = _Phrases(",".join(COLOUR_WORDS))
_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else ord(" ") for code in range(256))
_BEFORE, _AFTER = 50, 100
"""How far from a feature its colour may stand, in characters."""


def cues(pages: Pages) -> Iterator[int]:
    """Offsets into the book's narration."""
    letters = pages.narrated.encode("ascii", "replace").translate(_LETTERS).decode()
    for paragraph in pages.paragraphs:
        start = paragraph.start - 1
        text = letters[start : start + len(paragraph.text) + 2]
        yield from (start + offset for offset in _within(text, set(text.split())))


def _within(text: str, words: set[str]) -> Iterator[int]:
    yield from _PLAIN.offsets(text, words)
    if not DEATHBED.isdisjoint(words):
        yield from _AT_A_DEATHBED.offsets(text, words)
    if any(_OUTCOMES.offsets(text, words)):
        yield from _HARMS.offsets(text, words)
    if not COLOUR_WORDS.isdisjoint(words):
        features = list(_FEATURES.offsets(text, words))
        for colour in _COLOURS.offsets(text, words) if features else ():
            if any(-_BEFORE < colour - feature < _AFTER for feature in features):
                yield colour
