"""Whether a thing changes hands: whether its owner parts with it, and whether a person, Ⓢ, comes by it, Ⓞ."""

from core.checks.patterns import Pattern
from core.checks.people.handling import CARRIED, THE_THING

_FOR_GOOD = Pattern(
    r"\b(?:gift|present|sold|sells|bought|stole|stolen|won|bequeathed|confiscated|parted|swapped|traded|bartered|"
    r"exchanged|pawned|relinquished|bestowed|made over|inherited|keepsake|to keep|you to have|ke(?:ep|pt) it|forever"
    r"|yours|"
    r"for (?:good|keeps|ever)|belong(?:ed|s)|owner|changed hands|property|in (?:settlement|payment|exchange|return)|"
    r"(?:was|were|is|became) (?:now )?(?:hers|his|theirs|mine|(?:\w+ )?\w+['’]s)(?= ?[,.;]| (?:now|that|from)))\b"
    r"|[卖买偷抢夺]|送给"
)
_FOR_A_WHILE = Pattern(
    r"\b(?:len[dt]\w*|loan\w*|borrow\w*|for (?:an?|the) (?:moment|minute|second|while|day|evening|afternoon|night)|"
    r"(?:g[ai]ve|hand\w+|pass\w+) it back|to (?:hold|look at|examine|admire|try))\b|借"
)
_CHANGES_HANDS = Pattern(
    r"\b(?:g[ai]ves?|given|giving|presented|hand(?:ed|s|ing)|passed|press(?:ing|ed)|surrendered|yielded|accepted|"
    r"received|acquired|awarded|(?:went|came|fell) to|had it from|got(?! out| hold))\b|给"
)
_IN_PASSING = Pattern(r"\b(?:show\w*|examin\w+|admir\w+|h[eo]ld|moment|minute|while|mind(?:ed|ing))\b")
_COMES_BY = Pattern(
    r"\b(?:g[aio]ve|gives|given|hand\w+|brought|got|gets|took|takes|won|bought|stole|snatched|passed|sent|had"
    r"|tossed|pressed)"
    r" (?:\S+ ){0,4}back\b(?! (?:in|into|on|out)\b)"
    r"|\b(?:return|recover|retriev|reclaim|regain|redeem|borrow|restor)\w* (?:\S+ ){0,3}(?:Ⓞ|it\b)"
    r"|\b(?:(?<!fingers )(?<!hand )(?:found|finds)|dug up|bought|stole|won|received|accepted) (?:\S+ ){0,2}(?:Ⓞ|it\b)"
    r"|\bfished (?:\S+ ){1,2}(?:out of|from) the|\blen[td]s? (?:Ⓢ|(?:\S+ ){1,2}to Ⓢ)"
    r"|\b(?:g[ai]ve|gives|handed|hands|passed|tossed|offered) (?:Ⓢ(?!'s)|(?:\S+ ){1,3}to Ⓢ)|Ⓞ (?:\S+ ){0,3}from Ⓧ"
    r"|Ⓞ (?:\S+ ){0,3}(?:returned|restored|recovered|found|turned up|back in Ⓢ's)|Ⓞ (?:\S+ ){0,2}into Ⓢ's hand"
    r"|还给|归还|[找拿夺取要赎捡买偷]回|找到|借|接过|[交递]给了?Ⓢ"
)
_PUTS_AWAY = Pattern(
    rf"(?:return|restor|f[oi]u?nd|retriev)\w* {THE_THING} (?:to|in|from) (?:Ⓢ's|his|her|its) "
    rf"(?:{CARRIED}|case|box|place)"
)
_DENIED = Pattern(
    r"\b(?:not|never|if|wish\w*|hop\w+|would|could|might|refused|to)\b(?: \S+){0,3} $|n't (?:\S+ )?$|[没不想要]\w{0,3}$"
)


def is_handed_over(quote: str, *, by_its_owner: bool) -> bool:
    """For a sentence in which someone has the thing. It is `by_its_owner` if whoever had it before takes part."""
    if _FOR_GOOD.search(quote):
        return True
    if _FOR_A_WHILE.search(quote):
        return False
    return bool(_CHANGES_HANDS.search(quote)) or (by_its_owner and not _IN_PASSING.search(quote))


def comes_by(masked: str) -> bool:
    """Whether the thing is found, lent or given back."""
    masked = _PUTS_AWAY.sub("", masked)
    return any(not _DENIED.search(masked[: found.start()]) for found in _COMES_BY.finditer(masked))
