"""How English and Chinese prose states each relation.

The patterns run on a sentence in lower case, in which the subject's name or pronoun is replaced by Ⓢ, the target's by
Ⓞ, and any other known name by Ⓧ. A pattern for a value captures it as `value`.
"""

import re
from dataclasses import dataclass

from core.knowledge.values import COLOUR
from core.story.relations import ALSO_CALLED, STATUS
from core.text.numerals import NUMBER

SUBJECT, TARGET, OTHER = "Ⓢ", "Ⓞ", "Ⓧ"

_PARTS = {
    # The subject of a clause, not the end of a longer phrase such as "the son of Ⓢ"; then any aside and adverbs.
    "<S>": (
        r"(?<!\bof )(?<!\bfor )(?<!\bto )(?<!\bwith )(?<!\bbeside )(?<!\bbehind )(?<!\bnear )(?<!\bby )(?<!\bin )"
        r"Ⓢ(?:, [^,Ⓞ]{1,60},)?(?: (?:had|has|have|then|now|still|soon|also|too|already|always|herself|himself|\w+ly))*"
    ),
    "<and>": r"(?: [^,;.Ⓧ\"]{1,60}?,? and(?: then)?)?",
    "<is>": r" (?:was|is|am|been)(?: (?:now|still|already|then|only|just|barely|quite|long|\w+ly))*",
    "<a>": r"(?:(?:the|a|an|his|her|my|their|that|this|[ⓈⓍ]'s) )?(?:[a-z-]+ ){0,2}?",
    "<O>": r"Ⓞ(?!'s|的)",
    "<own>": r"(?:own |elder |older |eldest |oldest |younger |youngest |little |twin |only |new |late |big )*",
    "<colour>": rf"(?:(?:pale|light|dark|deep|bright|clear|cold|jet|ash|iron|ice|sea|steel)[- ])?(?P<value>{COLOUR})",
    "<number>": rf"(?P<value>{NUMBER})",
    "<end>": r"(?=[,.;:!—]|$| (?:and|but|when|that|now|then|at|in|on|by|before|like|as|with)\b)",
}


@dataclass(frozen=True)
class Phrasing:
    """`stated` matches a plain statement. `cue` matches any sentence that is on the topic at all."""

    stated: tuple[re.Pattern[str], ...]
    cue: re.Pattern[str]


def _phrasing(cue: str, *stated: str) -> Phrasing:
    def expanded(pattern: str) -> re.Pattern[str]:
        return re.compile(re.sub(r"(?<!P)<\w+>", lambda part: _PARTS[part[0]], pattern))

    return Phrasing(tuple(map(expanded, stated)), re.compile(cue))


def _feature(english: str, adjective: str, chinese: str) -> Phrasing:
    between = r"(?:(?!and|with|at|of|into)[a-z-]+,? ){0,3}?"
    return _phrasing(
        rf"\b(?:{english}|{adjective})|{chinese}",
        rf"Ⓢ's {between}<colour>,? (?:[a-z]+ )?(?:{english})\b",
        rf"Ⓢ's (?:{english}),? (?:(?:were|was|are|is) )?(?:an? |as )?<colour>(?! (?:with|from)\b)\b",
        rf"Ⓢ (?:had|has|have) (?:[^.;ⓍⓄ]{{0,40}}? )?<colour>,? (?:[a-z]+ )?(?:{english})\b",
        rf"<S><is> [^.;ⓍⓄ]{{0,50}}?with (?:[^.;ⓍⓄ]{{0,30}}? )?<colour> (?:{english})\b",
        rf"<colour>-{adjective} Ⓢ(?!'s)|<S><is> (?:[a-z]+,? ){{0,3}}(?P<second>{COLOUR})-{adjective}",
        rf"Ⓢ(?:的|有着?|长着|生着|那)(?:一[双对头])?[^，。ⓍⓄ]{{0,3}}?<colour>色?的?(?:{chinese})",
        rf"Ⓢ的(?:{chinese})是[^，。]{{0,2}}?<colour>",
    )


def _kin(role: str, chinese: str, one: str = "Ⓢ", other: str = "Ⓞ") -> tuple[str, ...]:
    """`one` is `other`'s `role`."""
    return (
        rf"{one}(?:<is>|,) (?:{other}'s <own>(?:{role})\b(?!'s|-in)|(?:the|an?) <own>(?:{role}) of {other}(?!'s))",
        rf"{other}'s <own>(?:{role})(?:,| was| is)? {one}(?!'s)",
        rf"{one}是{other}的(?:亲生?)?(?:{chinese})(?!的)|{other}(?:的|之)(?:{chinese})(?:是|叫)?{one}",
    )


_KILLED = r"killed|murdered|slain|executed|hanged|beheaded|shot dead|stabbed to death|found dead"
_TAKES = r"took|takes|picked up|pocketed|bought|stole|inherited|received|kept|keeps|carried|carries|owned|owns|won"
_GIVES = r"gave|gives|given|handed|hands|passed|sold|lent|bequeathed"
_PARENT = ("mother|father", "父亲|母亲|爸爸|妈妈|爹|娘")
_CHILD = ("son|daughter|child", "儿子|女儿")
_SIBLING = ("brother|sister|twin", "哥哥|弟弟|姐姐|妹妹|兄长")
_SPOUSE = ("wife|husband", "妻子|丈夫|夫人")

PHRASINGS = {
    STATUS: _phrasing(
        r"\b(?:die[ds]?|dead|death|kill|murder|slain|slew|drown|corpse|body|lifeless|buried|perish|last breath|"
        r"breathed \w+ last|pass\w+ away|stopped|never woke|alive|surviv|hanged|grave|funeral)|死|亡|杀|世|气|活|葬",
        r"<S><and> (?P<value>died|dies|drowned|perished|passed away|bled to death|breathed \S+ last|"
        r"(?:fell|dropped|lay|lies) dead)\b(?! (?:laughing|inside|a little|a thousand|of (?:shame|embarrassment|"
        r"boredom|laughter)|in (?:work|debt|paper\w*|grief|sorrow)|out|the|his|her|Ⓢ|Ⓧ|drunk|still|asleep))",
        rf"<S><is> (?P<value>dead(?=<end>| (?:before|within|for)\b)|(?:{_KILLED})\b)",
        r"\b(?P<value>killed|kills|murdered|slew|beheaded|executed) Ⓢ(?!'s| with (?:a look|kindness))",
        r"Ⓢ's (?P<value>corpse|dead body|lifeless body)\b",
        r"<S><is> (?P<value>alive)<end>|<S> (?P<second>survived|came back to life|rose from the dead)\b",
        r"Ⓢ(?:已经|已|终于|当场|便|就|也|在[^，。Ⓧ]{1,10})*"
        r"(?P<value>死了|死去|去世|身亡|病逝|病故|阵亡|战死|断了气|咽了气|"
        r"死在|死于|被[^，。]{0,8}(?:杀死|杀害|刺死|打死|毒死))",
        r"(?P<value>杀死了?|杀了|刺死了?|斩了|打死了?|毒死了?)Ⓢ(?!的)|Ⓢ(?:还|仍然|竟然)*(?P<second>活着|复活了)",
    ),
    "eye_colour": _feature("eyes", "eyed", "眼睛|眼眸|眸子|双眼|眼珠"),
    "hair_colour": _feature("hair|curls|braids?", "haired", "头发|长发|短发|卷发|发"),
    "age": _phrasing(
        r"\b(?:years?|aged?|birthday|turned|winters|summers)\b|岁|年",
        r"(?:<S><is>|Ⓢ,) <number>(?: years (?:old|of age)|(?=[,.;]| and | that | when | now))",
        r"Ⓢ(?:, aged?| (?:had )?(?:just )?turned) <number>(?:<end>| years| last| this)",
        r"<number>-year-old Ⓢ|Ⓢ's (?P<second>\d+)(?:st|nd|rd|th) birthday",
        r"Ⓢ(?:今年|已经|已|才|刚满|年方|那年|只有)*<number>岁|(?P<second>[\d一二三四五六七八九十]{1,3})岁的Ⓢ",
    ),
    "occupation": _phrasing(
        r"Ⓞ",
        r"(?:<S><is>|Ⓢ,|<S> (?:worked|works|served|serves|became)(?: as)?) (?:an?|the) (?:[a-z'-]+ ){0,2}?Ⓞ(?!'s)",
        r"\bthe Ⓞ,? Ⓢ(?!'s)|Ⓢ(?:是|当了|做了)[^，。Ⓧ]{0,8}?Ⓞ(?!的)",
    ),
    "LOCATED_IN": _phrasing(
        r"\b(?:in|at|to|into|inside|on|aboard|reach\w+|enter\w+)\b|在|到|进|回|住",
        r"<S><and> (?:(?:arrived|arrives|lived|lives|stood|stands|sat|sits|waited|stayed|remained|slept|was|is|"
        r"lay|woke|landed|settled)(?: alone| back| up)? (?:in|at|inside|aboard)|reached|reaches|entered|enters|"
        r"(?:walked|stepped|came|went|rode|ran|moved|climbed)(?: back)? into|"
        r"(?:returned|came|moved)(?: back| home)? to) (?:the )?<O>",
        r"Ⓢ[^，。Ⓧ]{0,6}?(?:来到|到了|到达|抵达|走进|进入|回到|住在|站在|坐在|留在)了?<O>",
    ),
    "OWNS": _phrasing(
        r"\b(?:own|ha[ds]|h[eo]ld|took|take|kept|keep|carr|pocket|g[ai]ve|hand|bought|stole|belong|pick|wore|found)"
        r"|Ⓢ's|拿|给|有|带|买|收",
        rf"<S><and> (?:{_TAKES}|taken|stolen) <a><O>(?! to Ⓧ)",
        rf"\b(?:{_GIVES}) (?:Ⓢ <a><O>|<a>Ⓞ (?:over |back )?to Ⓢ(?!'s))",
        r"Ⓞ (?:now |still )?(?:belonged|belongs) to Ⓢ(?!'s)|<S> (?:slipped|put|tucked) <a>Ⓞ (?:in|into) Ⓢ's",
        r"Ⓢ[^，。Ⓧ]{0,4}?(?:拿起|拿走|捡起|买下|得到|收下|接过|带着|拥有|偷走)了?[^，。Ⓧ]{0,4}<O>|Ⓞ(?:交|递|送|卖)给了?Ⓢ(?!的)",
    ),
    "LOST": _phrasing(
        r"\b(?:los[te]|g[ai]ve|hand|sold|dropp|threw|thrown|stole|gone|left|surrender|part)|丢|失|给|扔|卖",
        r"<S><and> (?:lost|loses|sold|gave away|gave up|threw away|pawned|surrendered) <a><O>",
        rf"<S><and> (?:{_GIVES}) (?:Ⓧ <a><O>|<a>Ⓞ (?:away|(?:over |back )?to ))",
        r"<S><and> (?:threw|flung|hurled|dropped|tossed) <a>Ⓞ "
        r"(?:overboard|(?:into|down) the (?:sea|river|well|fire|lake))",
        r"Ⓢ[^，。Ⓧ]{0,4}?(?:(?:丢失|弄丢|失去|丢|卖掉)了[^，。Ⓧ]{0,4}<O>|"
        r"[把将][^，。]{0,4}Ⓞ(?:弄丢|扔|卖|(?:交|递|送)给))",
    ),
    "MEMBER_OF": _phrasing(
        r"\b(?:member|join|belong|serv|sworn|swor|enlist|of|in)|加入|成员|弟子|属",
        r"<S><and> (?:joined|joins|belonged to|belongs to|served in|serves in|enlisted in) (?:the )?<O>",
        r"(?:<S><is>|Ⓢ,|<S> became) (?:an?|the) (?:[a-z]+ )?(?:member|officer|leader|head|agent) of (?:the )?<O>",
        r"Ⓢ[^，。Ⓧ]{0,4}?加入了?Ⓞ|Ⓢ是Ⓞ的?(?:成员|弟子|一员)",
    ),
    "PARENT_OF": _phrasing(
        r"\b(?:mother|father|parent|son|daughter|child|born|bore|mama|papa)|父|母|儿|爹|娘",
        *_kin(*_PARENT),
        *_kin(*_CHILD, "Ⓞ", "Ⓢ"),
    ),
    "SIBLING_OF": _phrasing(
        r"\b(?:brother|sister|sibling|twin)|哥|弟|姐|妹|兄",
        *_kin(*_SIBLING),
        r"Ⓢ and Ⓞ (?:were|are) (?:brothers|sisters|siblings|twins|brother and sister)",
    ),
    "MARRIED_TO": _phrasing(
        r"\b(?:marr|wife|husband|wed|bride|spouse)|妻|夫|婚|嫁|娶",
        *_kin(*_SPOUSE),
        r"<S>(?:<is> married to| married| wed) <O>(?! off| to)|Ⓢ and Ⓞ (?:were|are|had been|got) (?:married|wed)\b",
        r"Ⓢ[^，。Ⓧ]{0,4}?(?:嫁给了|娶了)<O>|Ⓢ[和与]Ⓞ[^，。]{0,4}(?:结婚|成亲)",
    ),
    "LOVES": _phrasing(
        r"\b(?:lov|ador|belov)|爱",
        r"<S>(?: loved| loves| adored|<is> in love with| (?:fell|fallen) in love with) <O>",
        r"Ⓢ(?:一直|深深地?|深)?爱(?:着|上了)?<O>",
    ),
    "HATES": _phrasing(
        r"\b(?:hat[er]|loath|despis|detest|enem)|恨|仇",
        r"<S> (?:hated|hates|loathed|despised|detested) <O>|Ⓢ(?:一直|痛|憎|十分)?恨(?:透了|着)?<O>",
    ),
    "KNOWS_ABOUT": _phrasing(
        r"\b(?:kn[eo]w|learn|told|tell|discover|found|heard|read|realis|realiz|reveal|show|confess|explain)"
        r"|知|告诉|发现|听",
        r"<S><and> (?:(?:knew|knows|known|learned|learnt|learns|found out|heard|read) (?:all )?(?:about|of)|"
        r"discovered) <a><O>",
        r"\b(?:told|tells) Ⓢ (?:all |everything )?(?:about|of) <a><O>|\b(?:revealed|confessed) <a>Ⓞ to Ⓢ(?!'s)",
        r"Ⓢ[^，。Ⓧ]{0,4}?(?:得知|知道|发现)了[^，。]{0,4}Ⓞ|Ⓞ(?:的事)?告诉了Ⓢ",
    ),
    ALSO_CALLED: _phrasing(
        r"\b(?:call|known as|name|alias|none other|was|turned out)|叫|称|名|就是|字",
        r"Ⓢ(?:<is>|,|, who was)? (?:also |better )?(?:known (?:to [a-z ]{1,20} )?as|called|nicknamed|alias) "
        r"(?:the )?<O>",
        r"Ⓢ(?:<is> (?:none other than|in fact|really|in truth)| turned out to be|'s (?:real |true )?name was) "
        r"(?:the )?<O>",
        r"Ⓢ<is> (?:the )?Ⓞ(?=[.,;!]|$)|\b(?:everyone|they|all) (?:called|knew) Ⓢ (?:as )?(?:the )?<O>",
        r"Ⓢ，?(?:原来|其实)?(?:就是|正是|便是|又叫|又名|人称|字|外号叫?|小名叫?)<O>|(?:都|人们)(?:叫|称)Ⓢ为?<O>",
    ),
}

UNREAL = re.compile(
    r"\b(?:not|never|no|nor|neither|nobody|if|unless|whether|would|could|might|may|should|must|will|shall|"
    r"wish\w*|hop(?:e|ed|es|ing)|want\w*|fear\w*|afraid|dream\w*|nightmare|imagin\w+|pretend\w*|suppos\w+|"
    r"almost|nearly|as though|plann\w+|meant|lest|tried|refused|denied|lied?|false\w*)\b|n't|'d\b|'ll\b"
    r"|没|不|未|如果|假如|要是|若|希望|梦|以为|害怕|担心|假装|差点|险些|仿佛|好像|想|打算|要"
)
"""Before a statement, these make it a denial, a wish or a supposition."""

REPORTED = re.compile(
    r"\b(?:said|says?|told|claim\w*|rumou?r\w*|report\w*|heard|believ\w+|thought|thinks?|assum\w+|swore|insist\w+|"
    r"according|wrote|announc\w+|perhaps|maybe|probably|apparently|alleged\w*|seem\w*|word came|gossip|story)\b"
    r"|说|传|据|称|认为|也许|可能|大概"
)
"""Around a statement, these make it somebody's word and not the narrator's."""
