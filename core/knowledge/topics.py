"""The words that put a sentence on a relation's topic. A claim that cites a sentence with none of them is unsupported.

A relation between a person and a thing has no list: that both are named is enough.
"""

import re
from collections import defaultdict

from core.story.relations import ALSO_CALLED, RELATIONS, STATUS

_WORDS = {
    STATUS: """die dying dead death kill murder slain slay slew drown corpse body lifeless bury buried burial perish
        expire breath breathe life live alive survive revive resurrect hang execute execution behead strangle poison
        assassinate stab stabbed shot grave funeral coffin tomb tombstone headstone gravestone pyre ashes shroud mourn
        widow widower late fatal mortal succumb pulse heart stopped gone passed slipped woke wake rest lost cold limp
        slaughter massacre butcher gallows deceased suicide finish claimed carried took more again
        dispatch bled bleed lynch garrotte garrote gunned stake alive interred remains ghost departed""",
    "eye_colour": "eye eyed gaze iris stare glance orb",
    "hair_colour": (
        "hair haired curl braid plait lock tresses mane ponytail bun head headed blond blonde brunette redhead "
        "mop thatch ringlet fringe bob"
    ),
    "PARENT_OF": """mother father parent son daughter child children born bore borne birth mama mamma papa mum mom dad
        daddy sire beget begot raise boy girl baby firstborn heir offspring adopt eldest youngest""",
    "SIBLING_OF": "brother sister sibling twin triplet mother father parent womb blood",
    "MARRIED_TO": """marry married marries marriage wife husband wed wedded wedding bride groom bridegroom spouse widow
        widower vow altar honeymoon anniversary knot ring consort""",
    "LOVES": """love lover beloved adore adoration worship worshipped cherish dote devote devotion heart smitten
        besotted infatuated passion affection fond yearn pine sweetheart dear dearest fell fallen""",
    "HATES": """hate hatred loathe despise detest abhor enemy enemies enmity resent resentment contempt grudge scorn
        dislike stand bear abide forgive forgave forgiven""",
    "CAUSES": "cause because led lead brought provoke spark set trigger triggered result consequence follow owing",
    ALSO_CALLED: (
        "call known know knew name nickname alias dub dubbed style christen went answer other really truth turn"
    ),
}
_CHARACTERS = {
    STATUS: "醒死亡杀世气活葬逝故殁薨卒毙丧尸坟墓斩命刎缢害牺寰殉寂崩砍刺段柩棺灰吸尽"
    "殒诛戕难躯义跳脏撒呜终归永睁熬挺撑首颅劈搠截决遗离再",
    "eye_colour": "眼眸瞳目",
    "hair_colour": "发辫鬓",
    "age": "岁年龄",
    "PARENT_OF": "父母儿子女爹娘爸妈生",
    "SIBLING_OF": "哥弟姐妹兄姊胞",
    "MARRIED_TO": "妻夫婚嫁娶亲媳婆",
    "LOVES": "爱恋喜心情慕",
    "HATES": "恨仇厌憎恶",
    "CAUSES": "导致引因酿",
    ALSO_CALLED: "叫称名是字号",
}
_ALWAYS = frozenset(RELATIONS) - frozenset(_WORDS)
_TOKEN = re.compile(r"[a-z]+|[\u4e00-\u9fff]")
ILLNESSES = frozenset(
    """fever plague illness sickness stroke disease cancer consumption pneumonia cholera typhus typhoid smallpox
    influenza apoplexy seizure pleurisy dropsy diphtheria tuberculosis infection gangrene malaria dysentery measles
    cough ague tumour tumor epidemic pestilence""".split()  # noqa: SIM905
)
DEATHBED = ILLNESSES | frozenset(
    """sheet pulse undertaker coffin funeral burial buried grave mourned mourning mourners deathbed bedside rites shroud
    priest nurse surgeon physician doctor sinking peacefully struggle wound wounds blood bullet poison tolled knell
    inquest coroner widow widowed orphans corpse extinct fatal mortal stiff lingered rattle monitor flatlined hospital
    ambulance morphine breath breathing""".split()  # noqa: SIM905
)
"""A sickbed, a wound or a burial, beside which "she was gone" tells of a death."""
HARMS = ILLNESSES | frozenset(
    """sank sinking sickened worse struck fell fallen thrown crushed trampled wounded wound shot stabbed blow bullet
    fractured skull collapsed crumpled swept injuries injured gored kicked anaesthetic operation beyond bled blood ill
    choked pinned""".split()  # noqa: SIM905
)
"""What may lead to a death."""


def _index() -> dict[str, set[str]]:
    index: dict[str, set[str]] = defaultdict(set)
    for relation, words in _WORDS.items():
        for word in words.split():
            stem = word.removesuffix("e")
            for form in (word, f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing"):
                index[form].add(relation)
    for relation, characters in _CHARACTERS.items():
        for character in characters:
            index[character].add(relation)
    return dict(index)


_TOPICS = _index()


def topics(text: str) -> frozenset[str]:
    """The relations that this text could be about."""
    return _ALWAYS.union(*(_TOPICS[token] for token in _TOPICS.keys() & _TOKEN.findall(text.lower())))
