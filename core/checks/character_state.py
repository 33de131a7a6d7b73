"""The dead do not act or speak."""

import re
from collections.abc import Iterator

from core.checks.reading import Reading
from core.knowledge.phrasings import SUBJECT, UNREAL
from core.knowledge.reading import Sentence, read_scene
from core.story.facts import Entity, Fact
from core.story.findings import Finding, Severity
from core.story.position import Location
from core.story.relations import STATUS
from core.text.speech import narration

_SPEAKS = "said|says|asked|asks|replied|replies|answered|whispered|muttered|murmured|shouted|cried|called|added|snapped"
_IRREGULAR = (
    "ran|sat|stood|came|went|took|gave|spoke|ate|drank|rose|threw|put|held|shook|knelt|rode|drew|strode|swung|leapt|"
    "told|wept|sang|got|brought|caught|set|bent|led|lit|swore|walks|runs|sits|stands|comes|goes|takes|gives|opens|"
    "smiles|laughs|nods|turns|steps|looks|shrugs|pours|picks|enters|reaches|leans|waves|grins"
)
_NOT_DEEDS = (
    "died|drowned|perished|passed|lived|loved|liked|hated|used|owned|wanted|believed|deserved|seemed|remained|"
    "rested|belonged|haunted|stared|floated|killed|murdered|buried|named|lacked|needed|hoped|mattered|ceased"
)
_DEED = (
    rf"(?!(?:{_NOT_DEEDS})\b|looked (?:so |almost )?(?:peaceful|asleep|as))(?:[a-z]{{2,}}ed|{_SPEAKS}|{_IRREGULAR})\b"
)
_ACTS = re.compile(
    rf"""(?:^|[,;:—"]\ ?|\b(?:and|but|then|as|when|while|until|later|morning|evening|night|day|dawn|noon)\ )
            {SUBJECT}(?:\ and\ \S+)?(?:\ (?:then|now|only|just|\w+ly))?\ (?:{_DEED}|(?:was|is)\ (?!lying|m)\w+ing\b)
      | "\ ?(?:{_SPEAKS})\ {SUBJECT}(?!'s)
      | (?:^|[，。；"]){SUBJECT}(?:又|便|就|也|忽然|突然|\w{{1,4}}地)?
            (?:[说问答笑喊叫走跑推拿站坐点摇转端看]|道|开口|回答)""",
    re.VERBOSE,
)
_NOT_NOW = re.compile(
    r"\b(?:remember\w*|recall\w*|memor(?:y|ies)|dream\w*|nightmare|ghost|spirit|vision|once|used to|always|often|ago|"
    r"before (?:he|she|his|her)|(?:years|days|weeks|months) (?:before|earlier)|last (?:time|year|\w+er)|alive|"
    r"letter|diary|journal|recording|photograph|portrait|in (?:his|her|my) (?:mind|head))\b"
    r"|想起|记得|回忆|梦|生前|曾|当年|那年|从前|信[中里上]|魂"
)


def check(reading: Reading) -> Iterator[Finding]:
    statuses = [fact for fact in reading.facts if fact.relation == STATUS]
    if not any(fact.value == "dead" for fact in statuses):
        return
    for chapter, scene in reading.scenes():
        if scene.flashback:
            continue
        reported = set()
        for sentence in read_scene(scene, reading.names):
            place = Location(chapter.number, scene.number, sentence.paragraph)
            for person in _named(sentence, reading):
                death = _death(person, place, statuses, reading)
                if death and (person, place) not in reported and _acts(person, sentence, scene.paragraphs, reading):
                    reported.add((person, place))
                    when = f"in chapter {death.position.chapter}" if death.position.chapter else "before the story"
                    message = f"{person.name} acts or speaks here, but died {when}."
                    severity: Severity = "error" if death.confirmed else "warning"
                    yield reading.finding("character_state", severity, place, message, sentence.text, death.quote)


def _named(sentence: Sentence, reading: Reading) -> list[Entity]:
    people = (reading.names.canonical(reference.entity) for reference in sentence.references if not reference.pronoun)
    return list(dict.fromkeys(people))


def _death(person: Entity, place: Location, statuses: list[Fact], reading: Reading) -> Fact | None:
    """The death that holds at `place`. The paragraph of a death is left alone: the dying may speak."""
    own = [fact for fact in statuses if reading.names.canonical(fact.subject) == person]
    death = None
    for fact in own:
        told = (*fact.position, fact.paragraph)
        if fact.value == "dead" and told < place:
            death = death if death and death.confirmed else fact
        elif fact.value == "alive" and told <= place and fact.confirmed and not fact.flashback:
            death = None
    return death


def _acts(person: Entity, sentence: Sentence, paragraphs: list[str], reading: Reading) -> bool:
    named = Sentence(
        sentence.paragraph, sentence.text, sentence.narrated, tuple(r for r in sentence.references if not r.pronoun)
    )
    masked = named.masked(reading.names, person, None, speech=False, guess=False)
    deed = _ACTS.search(masked)
    if not deed or UNREAL.search(masked[: deed.start() + 1]):
        return False
    paragraph = paragraphs[sentence.paragraph - 1]
    so_far = narration(paragraph)[: paragraph.index(sentence.text) + len(sentence.text)]
    return not _NOT_NOW.search(so_far.lower())
