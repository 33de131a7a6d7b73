"""Whether a sentence tells of the story's present, or of a memory, a dream, a letter or an earlier time."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache

from core.checks.patterns import Pattern
from core.checks.people.passages import Passage, plain
from core.knowledge.phrasings.language import any_of
from core.story.chapter import Scene
from core.text.speech import narration
from core.text.words import length

_SPAN = r"(?:years?|months?|weeks?|days?|nights?|hours?|summers?|winters?|springs?|autumns?|decades?|lifetime)"
_EARLIER = (
    rf"{_SPAN} (?:earlier|ago|back|previously|before(?= ?[,.;ⓈⓍ]| (?:that|this|all|s?he|they|when|his|her|the)\b))"
    r"|(?<!not )long (?:ago|before)|back (?:then|when|in (?:the|those) (?:old )?days)"
    r"|in (?:those|the old|earlier|former|happier) "
    r"(?:days|times|years)|in the (?:days|years) (?:when|before)|(?:as|when \S+(?: \S+)? (?:was|were)(?: still)?) "
    r"(?:a (?:little |small |young )?(?:child|boy|girl|lad)|children|young|small|little|alive|living)\b"
    r"|before (?:\S+ ){1,2}(?:died|death|was killed|fell ill|illness|accident|war)|(?:day|night|morning|evening|week"
    r"|year|summer|winter) (?:before\b(?= ?[,.;ⓈⓍ])|(?:that )?\S+ died|of \S+ death)"
    r"|(?<!time )in (?:\S+ )?(?:life|lifetime|youth|childhood|boyhood|"
    r"girlhood)\b|while \S+ (?:still )?lived|(?<!at )(?:last|previous) (?:year|summer|winter|spring|autumn|time)\b"
    r"|last (?:week|month|christmas|easter|harvest)\b|wedding day|(?:day|night) (?:they|we|s?he) (?:first )?"
    r"(?:met|married)|first met"
    r"|yesterday|(?<!these )(?:last|dying|final) (?:breath|words|illness|days|night)|deathbed|once upon"
)
_HABIT = (
    r"(?:of|all) (?:his|her) life|(?<!as )always|sometimes|half asleep|never|often|(?<!at )once(?! more| again)"
    r"|used to|formerly|usually|seldom|rarely|invariably|in (?:his|her) (?:day|time|prime)"
    r"|every (?:spring|summer|autumn|winter|year)"
)
_LIFELONG = r"for (?:\w+[ -]){0,3}(?:years|decades)\b|all (?:his|her) (?:life|days)|in (?:his|her) (?:day|time|prime)\b"
_IN_THE_MIND = (
    r"remember\w*|recall\w*|recollect\w*|remind\w*|reminisc\w*|memor(?:y|ies)|dream\w*|nightmares?|imagin\w+|pictured|"
    r"fanc(?:y|ied)|visions?|hallucinat\w+|delirium|mind's eye|in (?:\S+ )?(?:mind|head|thoughts|sleep|fever)\b|"
    r"(?:thought|thinking|thinks) (?:back|of|about)|could (?:still|almost) (?:see|hear|feel)|flashback"
    r"|(?:closed|shut) \w+ eyes,? and (?:saw|heard|there)"
)
_UNEARTHLY = r"ghost\w*|spect(?:re|er|ral)|apparition|phantom|wraith|(?:'s|his|her|the) (?:spirit|shade)\b|s[eé]ance"
_RECORDS = any_of(
    """letter, note, diary, journal, notebook, will, testament, recording, tape, video, film, movie, locket, miniature,
    snapshot, footage, screen, (?<!door )(?<!window )frame, poster, newspaper, photo\\w*, picture, portrait, painting,
    story, stories, tale, song, ballad, legend, play, margin, page, entry, message, voicemail"""
)
_RECORDED = (
    rf"^in it (?=Ⓢ)|\b(?:in|on|from|out of) (?:(?!behind|under|front of|with)\S+ ){{1,3}}{_RECORDS}s?\b"
    r"(?! (?:box|room|frame|office))|(?:letter|note|diary|journal|entry) (?:ran|read|said|began|went)"
    r"|(?:played|plays) (?:\S+ ){1,2}(?:recording|tape|video|message)"
)
_HEAVEN = r"(?:in|from) (?:heaven|paradise|hell)|afterlife|beyond the grave"
_SUPPOSED = (
    r"thought (?:that )?(?:s?he|they|i) (?:saw|heard)|(?:thought|sworn|seemed|believed) (?:that )?it was"
    r"|seemed to (?:see|hear)|"
    r"if|unless|as though|whether|wish\w*|pretend\w*|suppos(?:e|ing)|expect\w*|according to|(?:story|legend|rumou?r) "
    r"(?:goes|went|ran|ha[ds] it)|(?:told|tells?|described|related|recounted|explained) (?:\S+ ){0,2}(?:how|of|that)"
)
_CHINESE_PAST = (
    r"想起|记得|记起|回忆|回想|记忆|梦|生前|曾经?|当年|那年|那时|当时|从前|以前|昔日|往日|当初|年前|天前"
    r"|小时候|临终|临死|"
    r"信[中里上]|日记|照片|画像|录[音像]|魂|鬼|显圣|显灵|仿佛|好像|似乎|如果|要是|假如|原来|先是|[具备][说言]|诉说|说起"
    r"|[昔初]，"
)

_BEFORE_THE_VERB = Pattern(
    rf"\b(?:{_EARLIER}|(?:{_HABIT}|{_IN_THE_MIND}|{_UNEARTHLY}|{_HEAVEN}|{_SUPPOSED})\b)|{_RECORDED}|{_CHINESE_PAST}"
)
_AFTER_THE_VERB = Pattern(
    rf"\b(?:{_EARLIER}|{_HEAVEN}|{_LIFELONG}|once(?<!at once)[,.]|(?:in|through) (?:\S+ ){{1,2}}(?:dreams?|nightmares?"
    r"|memory|mind|"
    rf"head|ears|thoughts|sleep|vision|imagination)\b|(?:as|like) an? (?:{_UNEARTHLY})|in spirit|only a dream)"
    rf"|{_RECORDED}|梦[中里]|生前|照片[上里中]"
)
_ASIDE_ON_TIME = Pattern(rf"\b(?:{_EARLIER}|(?:{_HABIT}|{_UNEARTHLY}|dream|memory)\b)|{_RECORDED}")
_OWN_CLAUSE = Pattern(r"[^;\"]*?(?= (?:and|but|that|which|who|as if|as though|as (?:s?he|if)|about|of how) |[;\"]|$)")
_AFTERTHOUGHT = Pattern(r"\bor so\b|, (?:\S+ ){1,2}(?:remembered|recalled|imagined|dream(?:ed|t))\b|\?\W*$")
_LOOKS_BACK = Pattern(
    r"(?<!hardly )(?<!scarcely )\b(?:had|'d|would)\b"
    r"(?! (?:no|an?|just|hardly|scarcely|barely|not)\b)[^;\"]*\b(?:when|as|while|until|till|whenever) [^,;\"]*$"
)

_COLOURS_THE_PARAGRAPH = Pattern(
    rf"(?:^|[.!?] )(?:\w+,? ){{0,4}}(?:{_EARLIER})|(?:^|[.!?] )once(?:,| upon)"
    r"|\b(?:remember(?:ed|s|ing)|recall(?:ed|s|ing)|recollected)(?! to\b| (?:his|her|my) manners| (?:him|her|my)self)"
    r"|\b(?:memor(?:y|ies)|dream(?:s|t|ed)?|nightmare|imagined|pictured|vision|ghost|apparition|spect(?:re|er)|"
    r"photograph|album|play(?:ed|s) (?:\S+ ){1,2}(?:message|tape)|voicemail|video|recording|footage"
    r"|(?:thought|mind|thoughts) (?:\w+ )?back|could (?:still|almost) (?:see|hear))\b"
    r"|想起|记得|回忆|回想|梦|生前|当年|那年|那时|从前|年前|小时候|信[中里上]|日记|录[音像]|魂|显圣"
)
_OPENS_EARLIER_TIME = Pattern(
    rf"(?:(?:it|that|this) (?:was|had been|happened) )?(?:[\w-]+,? ){{0,5}}(?:{_EARLIER})"
    r"|[^。]{0,8}(?:[年月天]前|当年|那年|那时候?|从前|小时候|生前)"
)
_OPENS_REVERIE = Pattern(
    r"\b(?:(?:remember(?:ed|s)|recall(?:ed|s)|thought of) (?:\w+ ){1,3}(?:day|night|morning|evening|afternoon|time|"
    r"summer|winter|spring|autumn|year)\b|(?:mind|thoughts?|memory) (?:\w+ ){0,3}back\b|(?:took|carried) \w+ back to|"
    r"memory (?:came|rose|returned|surfaced|took)|(?:was|were) (?:\w+een|six|seven|eight|nine|ten|twelve|a \w+) again|"
    r"dream(?:ed|t|(?<!of dream)(?<!to dream)s)(?:[.,:]| that| of| s?he| i)|(?:the|a|her|his|my) (?:dream|nightmare"
    r"|vision) (?:came|began)|in (?:the|her|his|my) (?:dream|nightmare|vision)|began to dream"
    r"|(?:ghost|apparition|spect(?:re|er)) (?:of(?! an? )|\w+ed|came|stood|rose)\b|"
    r"pressed play|(?:letter|diary|journal|entry|manuscript) (?:ran|read|began)\b)"
    r"|梦见|梦[中里]|做了?一?个梦|回忆起|回想起|想起了?那|思绪|[阴鬼英]魂|显圣"
)
_OPENS_TALE = Pattern(
    r"\b(?:(?:this|here) (?:is|was) (?:the|his|her|my) (?:\w+ )?(?:story|tale|account|history)"
    r"|(?:this|here) is (?:what|how) "
    r"(?:it )?happened|(?:began|told|related|continued|resumed) (?:\w+ )?(?:the|his|her|my|this) (?:\w+ )?"
    r"(?:story|tale|"
    r"narrative|history)(?: thus| as follows|:|\.$| from the)|in (?:his|her) own words|(?:must|let us|to) (?:now )?"
    r"(?:go|turn) back (?:\w+ ){0,3}(?:years|time|beginning|days)|(?:story|tale|narrative) (?:\w+ ){0,3}as follows)"
    r"|事情是这样的|讲起了?[^。]{0,8}(?:往事|故事)"
)
_RETURNS = Pattern(
    r"(?:^|[.!?] )(?:but |and )?(?:now\b(?! and)|today|tonight|these days|that (?:was|had been) (?:\w+ ){1,3}ago)"
    r"|\b(?:a?woke|wakes|awakened|opened (?:her|his|my) eyes|the present\b|(?:memory|dream|vision|ghost) (?:\w+ )?"
    r"(?:faded|ended|passed|broke|vanished|dissolved)"
    r"|(?:shook|pushed|put) (?:off |away |aside )?the (?:memory|thought)|"
    r"(?:brought|pulled|called|jolted) \w+ back|came back to (?:her|him|my)self"
    r"|(?:finished|ended|concluded) (?:the|his|"
    r"her|my) (?:story|tale|narrative)|(?:story|tale|narrative) (?:was (?:over|done)|ended)|years later)"
    r"|醒[来了]|惊醒|惊觉|如今|现在|回过神|讲完"
)
_NEXT_DAY = Pattern(
    r"\W*(?:(?:the )?(?:next|following) (?:morning|day)|in the morning|at (?:dawn|breakfast)|第二天|次日)"
)
_VERSE = Pattern(r"(?:(?:^|[，。；！？：])(?:\w{7}|\w{5})(?=[，。；！？])){4}|(?:后人|史官|有诗)[^。]{0,14}[曰云]")
_COLOUR_REACH = 1_500
"""How many characters of its paragraph a word such as "remembered" governs."""
_EDGE = 200
"""A frame opens in the first or the last characters of a paragraph."""
_LAPSE, _LAPSE_IN_WORDS = 4, 300
"""A frame that opens in mid-scene has lapsed once this many paragraphs, or words, pass without the person."""

_PRESENT_TENSE = Pattern(r" (?:is|says|has|are|does|looks|asks|goes|takes|turns) ")
_PAST_TENSE = Pattern(r" (?:was|said|had|were|did|looked|asked|went|took|turned) ")


def sentence_is_framed(lead: str, rest: str, tail: str) -> bool:
    """`lead` and `tail` are the words before and after the name, and `rest` those from the verb on."""
    own = _OWN_CLAUSE.match(rest)
    between = tail[: len(tail) - len(rest)] if tail.endswith(rest) and not tail.startswith(", who") else ""
    return bool(
        _BEFORE_THE_VERB.search(f"{lead}Ⓢ")
        or _ASIDE_ON_TIME.search(between)
        or _LOOKS_BACK.search(lead)
        or (own and _AFTER_THE_VERB.search(own[0]))
        or _AFTERTHOUGHT.search(tail)
    )


def paragraph_is_framed(passage: Passage, start: int, words: Iterable[str]) -> bool:
    """Whether what comes before `start` has left the present. `words` are those that name the person concerned."""
    if passage.scene.flashback or _is_verse(passage.narrated, start):
        return True
    opening = passage.spans[max(0, bisect(passage.spans, (start + 1,)) - 1)][0]
    since = max(0, start - _COLOUR_REACH)
    before = plain(passage.narrated[since:opening])
    returns = [found.end() for found in _RETURNS.finditer(plain(passage.narrated[since:start]))]
    if _COLOURS_THE_PARAGRAPH.search(before, returns[-1] if returns else 0):
        return True
    return not returns and _inside_frame(passage.scene, passage.place.paragraph - 1, tuple(words))


@lru_cache(maxsize=8)
def told_in_present_tense(text: str) -> bool:
    """In such a scene, the past tense is what came before."""
    narrated = " ".join(map(narration, text.split("\n\n")))
    return len(_PRESENT_TENSE.findall(narrated)) > 2 * len(_PAST_TENSE.findall(narrated)) + 2


def _is_verse(text: str, start: int) -> bool:
    """Chinese novels praise their dead in poems, set in the run of the prose."""
    return not text[start].isascii() and bool(_VERSE.search(text[max(0, start - 32) : start + 32]))


def _inside_frame(scene: Scene, index: int, words: tuple[str, ...]) -> bool:
    opened = _frames(tuple(scene.paragraphs))[index]
    if opened is None:
        return False
    start, lasting = opened
    silence: list[int] = []
    for paragraph in () if lasting else scene.paragraphs[start + 1 : index]:
        silence = [] if any(word in paragraph.lower() for word in words) else [*silence, length(paragraph)]
        if len(silence) >= _LAPSE or sum(silence) >= _LAPSE_IN_WORDS:
            return False
    return True


@lru_cache(maxsize=2)
def _frames(paragraphs: tuple[str, ...]) -> list[tuple[int, bool] | None]:
    """For each paragraph, where the frame around it opened and whether that lasts until the text closes it."""
    frames: list[tuple[int, bool] | None] = []
    opened, asleep = None, False
    for index, paragraph in enumerate(paragraphs):
        if opened and asleep and _NEXT_DAY.match(paragraph.lower()):
            opened = None
        frames.append(opened)
        text = " ".join(plain(narration(paragraph)).split())
        edges = text if len(text) <= 2 * _EDGE else f"{text[:_EDGE]} {text[-_EDGE:]}"
        if not (opened and opened[1]):
            if _OPENS_TALE.search(edges):
                opened, asleep = (index, True), False
            elif _OPENS_EARLIER_TIME.match(text):
                opened, asleep = (index, index == 0 and " had " not in text[:80]), False
            elif _OPENS_REVERIE.search(edges):
                opened, asleep = (index, False), True
        if opened and _RETURNS.search(text, 1 if opened[0] == index else 0):
            opened = None
    return frames
