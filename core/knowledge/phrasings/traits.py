"""How English prose states the relations that take a value: life and death, looks, age and trade."""

from core.knowledge.phrasings.deaths import LIFE_AND_DEATH
from core.knowledge.phrasings.language import Phrasing, claimed, given, stated
from core.knowledge.phrasings.looks import LOOKS
from core.story.relations import STATUS

_TRADE_WORD = r"(?P<value>[a-z-]{3,})\b(?!'s)"
_TRADE = (
    r"(?!(?:good|bad|poor|terrible|born|natural|great|keen|heavy|light|quick|slow) )(?:[a-z]+'s )?"
    rf"<words>{_TRADE_WORD}(?:<end>| (?:of|for|to|from|aboard)\b)"
)

TRAITS: dict[str, list[Phrasing]] = {
    STATUS: LIFE_AND_DEATH,
    **LOOKS,
    "age": [
        *stated(
            r"<S><and><now><is>(?:barely )?<number>(?: (?:years|winters|summers) (?:old|of age)|"
            r"(?<!\bone)(?= ?[,.;—]| (?:and|but|that|this|now|then)\b(?! an? (?:half|quarter))))",
            r"<S><and>(?:turned|turns) <number>(?:<end>| years| last| this| yesterday| today)",
            r"(?:<S><is>|Ⓢ, )an? <words>(?:man|woman|boy|girl|child|lad|youth|lady|widow) of <number>(?:<end>| years)",
            r"(?:<S><is>|Ⓢ, )an? <words><number>-year-old",
            r"^at (?=[a-z]+teen|[a-z]+ty|[2-9]\d|\w+ years)<number>(?: years (?:old|of age))?, Ⓢ "
            r"(?:was|is|had|has|still)\b",
        ),
        *given(
            r"Ⓢ, (?:aged? |now |who was )?<number>(?: years (?:old|of age)|(?<!\bone)(?=,| and ))",
            r"(?<![a-z-])<number>-year-old (?:[a-z]+,? )?Ⓢ(?!'s)",
        ),
        *claimed(r"(?:celebrated|was) Ⓢ's <number>(?:st|nd|rd|th)? birthday"),
        *claimed(r"^(?:at |now )?<number>(?: years (?:old|of age)|(?<=teen)|(?<=ty))(?: and [a-z ]{1,20})?, Ⓢ(?!'s)"),
    ],
    "occupation": [
        *stated(
            rf"<S><and>(?:<now><is>|became |becomes )(?:an?|the|[Ⓧ]'s) {_TRADE}",
            rf"<S><and>(?:work(?:ed|s|ing)|serve[sd]|<is>(?:employed|hired)|(?:earned|made|makes) (?:Ⓢ's|a) living|"
            rf"(?:took|found|got) (?:a job|work))(?: [a-z ]{{1,30}}?)? as (?:an?|the) {_TRADE}",
        ),
        *given(
            rf"(?<!Ⓧ, )Ⓢ, (?:who was )?(?:an?|the) {_TRADE}(?!,? and (?:Ⓧ|the)|, (?:Ⓧ|the [a-z]+,))",
            r"(?:^|(?<=\bthe ))(?:[a-z'-]+ )?(?P<value>[a-z-]{3,})(?: Ⓢ(?!'s)|, Ⓢ(?=,)(?!, (?:and )?(?:Ⓧ|the)|, and))",
            r"^(?:an?|as an?|as the) <words>(?P<value>[a-z-]{3,})(?: by (?:trade|profession))?, Ⓢ(?!'s)",
        ),
        *claimed(
            rf"Ⓢ the {_TRADE_WORD}",
            rf"<S><and>(?:<is>(?:(?:appointed|made|elected) (?:an? |the )?)?|(?:been|become) (?:an?|the) ){_TRADE}",
            rf"Ⓢ's (?:job|work|post|trade|years|career) as (?:an? |the )?{_TRADE}",
        ),
    ],
}
