"""Values in one spelling, so that "gray" agrees with "grey" and "twenty-one" with 21."""

import re

from core.story.relations import STATUS
from core.text.layout import one_line
from core.text.numerals import NUMBER, read_numeral

_COLOURS = {
    "grey": "gray|grey|slate|grizzled|greying|graying|pewter|灰|花白",
    "blue": "blue|sapphire|azure|cobalt|cornflower|turquoise|indigo|蓝",
    "green": "green|emerald|jade|绿|碧",
    "brown": "brown|chestnut|chocolate|mahogany|mousy|brunette|棕|褐|栗",
    "black": "black|raven|ebony|黑|乌",
    "blond": "blonde|blond|golden|gold|fair|flaxen|yellow|sandy|金|黄",
    "red": "red|ginger|auburn|copper|coppery|russet|crimson|scarlet|红|赤",
    "white": "white|snowy|白",
    "silver": "silver|silvery|银",
    "hazel": "hazel",
    "amber": "amber|tawny|琥珀",
    "violet": "violet|purple|紫",
    "dark": "dark",
}
_COLOUR_NAMES = {name: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for name, words in _COLOURS.items()}
_DEAD = re.compile(
    r"\b(?:dead|died|dies|death|killed|deceased|murdered|slain|drowned|executed|perished)\b|[死亡故逝]|去世"
)
_ALIVE = re.compile(r"\b(?:alive|living|lives|survived|revived|resurrected|not dead)\b|活|生还|[没未]死")

_TRADES = """
    accountant actor actress admiral alchemist apothecary apprentice architect archivist artist assassin astronomer
    attorney baker banker barber bard barmaid barrister bartender bishop blacksmith bodyguard bookseller botanist
    brewer butcher butler captain carpenter cartographer chaplain chef chemist clergyman clerk coachman cobbler
    colonel constable cook courier curate curator dentist detective diplomat doctor dressmaker driver editor
    electrician engineer farmer ferryman fisherman gardener general governess grocer guard healer historian
    housekeeper housemaid hunter innkeeper inspector janitor jeweller journalist judge knight labourer laundress
    lawyer librarian lieutenant locksmith mage magistrate maid marshal mason mayor mechanic medic mercenary merchant
    midwife miller miner minister monk musician navigator notary novelist nun nurse officer painter parson pharmacist
    photographer physician pilot pirate plumber poet policeman porter postman potter priest priestess printer
    professor programmer ranger rector reporter sailor schoolmaster schoolmistress schoolteacher scientist scout
    scribe seamstress secretary sergeant servant shepherd sheriff shoemaker shopkeeper singer smith smuggler soldier
    solicitor spy steward surgeon tailor teacher trader tutor valet vet vicar waiter waitress warden weaver wizard
    writer
"""
TRADES = frozenset(_TRADES.split())
CHINESE_TRADES = (
    "大夫|医生|郎中|护士|老师|教师|教授|警察|捕快|侦探|律师|记者|作家|画家|工程师|司机|船夫|船长|渔夫|农夫|农民|猎人|"
    "猎户|"
    "铁匠|木匠|裁缝|厨师|厨子|商人|掌柜|镖师|士兵|将军|和尚|道士|书生|屠夫|樵夫|管家"
)
_TRADE_ENDING = re.compile(r"\w{3}(?:er|or|ist|ian|man|smith|wright|ress|master)$|[师匠夫员工家官]$")
_NO_TRADE = frozenset(
    """stranger prisoner widower bachelor father mother brother sister daughter grandfather grandmother lover liar
    murderer killer traitor survivor visitor neighbor foreigner outsider newcomer member owner believer dreamer loner
    loser winner sinner listener talker sleeper swimmer drinker smoker monster disaster danger wonder terror horror
    failure matter number other passenger customer teenager youngster gentleman woman human madman giant tyrant infant
    coward fool child boy girl man friend enemy hero ghost mess orphan widow wife husband son optimist pessimist realist
    englishman frenchman irishman christian""".split()  # noqa: SIM905
)

COLOUR = "(?:" + "|".join(_COLOURS.values()) + ")"
COLOUR_WORDS = frozenset("|".join(_COLOURS.values()).split("|"))


def normalise(relation: str, value: str) -> str | None:
    """None if the relation cannot have this value."""
    value = one_line(value).lower().strip(".")
    if relation == STATUS:
        return "alive" if _ALIVE.search(value) else "dead" if _DEAD.search(value) else None
    if relation in ("eye_colour", "hair_colour"):
        colour = next((name for name, words in _COLOUR_NAMES.items() if words.search(value)), None)
        return "gold" if colour == "blond" and relation == "eye_colour" else colour
    if relation == "age":
        return str(read_numeral(match[0])) if (match := re.search(rf"(?<![a-z]){NUMBER}", value)) else None
    return re.sub(r"^(?:an?|the) ", "", value) or None


def trade_word(occupation: str) -> str:
    """The word that names the trade: "pilot", of "harbour pilot of Saltmarsh"."""
    return re.split(r" (?:of|at|in|for|to|on|with) ", occupation)[0].rpartition(" ")[2]


def is_trade(word: str) -> bool:
    return word in TRADES or bool(re.fullmatch(CHINESE_TRADES, word))


def looks_like_trade(word: str) -> bool:
    """By its ending, for the trades that no list has. "He was a stranger" has the same form, and names none."""
    return is_trade(word) or (not is_no_trade(word) and bool(_TRADE_ENDING.search(word)))


def is_no_trade(word: str) -> bool:
    return word in _NO_TRADE
