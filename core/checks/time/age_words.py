"""The words that stand around an age. Each table is a pattern, for lower case."""

from core.text.words import any_of


def words(listing: str) -> str:
    return rf"\b{any_of(listing)}\b"


FOLLOWS_AN_AGE = words(
    r"""and but yet so nor though although if that this last next now then in on at by with when while because until
    since as from for before after without despite into upon during within to_the or_(?:so|thereabouts) who whom
    whose which whatever however the an? he she it they we you was is had has did does could would should ought
    never not no only just still already again too also indeed after_all today yesterday tomorrow come himself
    herself notwithstanding (?!early|lonely|lovely|elderly|ugly|weekly|daily|month|year)[a-z]{3,}ly(?!_\w+s\b)"""
)
"""After a number, these show that it counts nothing else."""

ROUGHLY = words(
    """nearly almost about some not_yet not_quite close_on close_to nigh_on going_on getting_on_for pushing nearing
    approaching near past over under around perhaps rising"""
)
ADVERB = words(
    """now then just already still but quite indeed also yet himself herself all_of by_now by_then
    (?:by|at)_this_(?:time|period) in_truth in_fact after_all of_course at_last at_present not?_(?:more|older|less)_than
    not_a_day_over not_long [a-z]{2,}ly (?:that|this)_(?:year|spring|summer|autumn|winter|day|week|month|morning)"""
)
ADVERBS = rf"(?:{ADVERB},? )*"
_GRAMMAR = words("a an the of to for with from at in into on by as that than was were is are had has who his her")
ADJECTIVES = rf"(?:(?!{_GRAMMAR})[a-z'-]+,? ){{0,5}}"
ASIDE = r"(?:, [^;Ⓧ]{1,80},| ?—[^—Ⓧ]{1,80}— ?| \([^)]{1,60}\))"

COUNTS_OTHERS = words(
    """party crowd company crew family class band group troop force gang household staff congregation audience team
    jury score total sum matter period space term sentence lease absence interval distance mother father parent
    friend acquaintance veteran resident servant tenant neighbou?r master captain leader"""
)
"""In "a crew of forty" or "a friend of twenty years", the number is no age."""

CHILDREN = ("boy", "girl", "child", "lad")

UNREAL = words(
    r"""if unless whether wish\w* pretend\w* claim\w* guess\w* suppos\w+ (?<!hard_to_)(?<!hardly_)believ\w+ imagin\w+
    dream\w* fanc\w+ swore thought think assum\w+ rumou?r\w* as_though felt_(?:that|like|Ⓢ)
    (?:would|will|might)(?![^,]*,) portrait photograph (?<!Ⓢ_)(?:said|says|told) by_the_time until till
    (?:mean[st]|hope[ds]|plan(?:ned|s)|intend\w+|expect\w+)_to"""
)
"""Before an age, these make it a guess, a wish or hearsay."""

UNTRUE = words(
    r"""l(?:ie[ds]?|ying) false\w* untru\w+ fib\w* deceiv\w+ or_so_\w+_(?:said|claimed|liked|told) really actually
    again knocking subtracting in_(?:the|that)_(?:photograph|picture|portrait|dream) at_heart in_spirit
    [io]n_(?:the_)?(?:queue|line|list|order)"""
)
"""After an age, these take it back."""

STATES = words(
    """was is has could can knew looked felt seemed thought considered remained retained kept possessed carried wore
    stood walked moved liked preferred needed wanted owned weighed lacked regarded believed found_(?:Ⓢ|it|that|the)
    ought should might did_not"""
)
LASTING = words(
    r"""still already never no not now seldom rarely hardly scarcely yet little long an? the all every more few
    nothing given_up seen begun learn\w+ grown outlived ceased earned acquired"""
)
"""With STATES, what tells "At forty, Tom had never married" from the life story of "At sixteen, Tom went to sea"."""
