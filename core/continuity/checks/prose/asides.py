"""Tell an "I" who is in the scene from a teller's remark or a character's unquoted thought.

These tests only ever withhold a warning. A paragraph in which "I" moves about the scene passes none of them.
"""

from core.continuity.checks.patterns import Pattern
from core.continuity.checks.prose.vocabulary import word_set
from core.text.words import any_of

_ADVERBS = r"(?:(?:[a-z]+ly|then|now|still|just|never|only|also|once|already|had|have|did|not) )*"
_MOVED = any_of(
    """walked ran stood sat knelt lay rose climbed crossed stepped waded swam rode drove crept leaned bent entered
    reached pulled pushed lifted picked poured carried dropped grabbed held threw caught touched wiped knocked opened
    shut locked unlocked folded followed hurried slipped nodded smiled laughed shrugged sighed stared glanced looked
    watched waited counted handed gripped paid bought gave_(?:him|her|my) ate drank slept woke
    took_off put_on turned_(?:a?round|away|the|my) went_(?:in|out|up|down|home|back)"""
)
_BODY = any_of(
    """hands? fingers? arms? feet foot legs? knees? face eyes throat chest back shoulders? hair mouth lips skin stomach
    boots? shoes? coat hat pockets? sleeves?"""
)
_IN_THE_SCENE = Pattern(rf"\b(?:I|and) {_ADVERBS}{_MOVED}\b(?! (?:it )?(?:out of|over) (?:th|my))|\b[Mm]y {_BODY}\b")
_THE_TELLING = Pattern(
    r"(?i)\b(?:(?:this|these|my|our|the (?:present|foregoing|following)) (?:\w+ )?"
    r"(?:stor(?:y|ies)|history|account|book|pages?|record|volume|hero(?:ine)?|sources?|informants?)"
    r"|foregoing|tales?|narratives?|chronicles?|chapters?|paragraphs?|readers?|outset|digress\w+"
    r"|the (?:story|telling))\b"
)
_TOLD = any_of(
    """warned promised omitted skipped spared invented exaggerated digressed mentioned described related recorded
    hinted claimed implied quoted reported explained narrated shortened embellished left_out passed_over glossed_over
    set_(?:\\w+_)?down made_(?:\\w+_)?up forgot_to_(?:say|mention|tell) ought_to_have_(?:said|mentioned)
    told_you (?:said|wrote|noted)_(?:above|earlier|before|at_the_(?:start|beginning))
    (?:had|got|heard|learned|learnt)_(?:all_)?(?:this|these|the_rest)(?:_\\w+)?_(?:from|at|long|years)"""
)
_TELLS = Pattern(rf"\bI {_ADVERBS}{_TOLD}\b(?! (?:him|her|them|myself|[A-Z][a-z]))")
_I_VERB = Pattern(rf"\bI {_ADVERBS}([a-z]+)")
_OF_AN_AUTHOR = word_set(
    """knew learned learnt guessed supposed assumed gathered pieced inquired searched consulted checked verified wrote
    began meant intended chose decided wanted hoped regretted doubted believed forgot said added changed altered"""
)
"""What an author does at a desk."""
_SOMEONE_PRESENT = Pattern(r"\b(?:[Hh]e|[Ss]he|him|me|[Ww]e)\b")
_ASKS_ONESELF = Pattern(r"\b(?:I|my|me)\b[^.!?]*\?|(?:^|[.!?] )(?:Oh|God|Damn|Stupid|Idiot|Please|No, no)\b")
_DEEDS_IN_A_SCENE = 2

_CHINESE_SENTENCE = Pattern(r"[^。！？!?…]+[。！？!?…]*")
_CHINESE_UNREAL = Pattern(
    "[？！?!]|[吧呢啊吗嗎呀啦嘛][，。…]|怎[么麼]|难道|要是|如果|万一|早知|明天|明日|一定|非得|必须|[应不就真]该|不[能会该]|我[得要会该]"
    "|[刚剛]才|明明|[记記]得|读者|看官|诸位|故事|本书|[上前下]文|[这上下本]一?[章回]|开[头篇]|按下不表"
)
_CHINESE_DEED = Pattern(
    "我(?!们?的)[^，；]{0,8}?[推拉走跑冲站坐躺蹲跪爬跳转抬低点摇伸拿放接递掏摸抓握捡拾端提背抱扶搬穿脱戴打关锁敲看望盯听笑哭叹"
    "喝吃咬问喊叫回来赶跟沿顺挤踩踏迈翻倒擦洗吹掉扔揣塞停靠愣皱睁闭醒睡等找取划骑收解举拔挥退钻绕上下进出过]"
    "(?:[了着著开開起下到进進出过過上住向回去来來身头在见完好道]|[:：])"
    "|我(?!们?的)[^，；]{1,9}?了[一两兩三四五几幾半]"
)
_CHINESE_MIND = Pattern(
    "心[里裡中头想道下]|暗[想自道忖]|[想琢盘寻][着磨算思道]|[越这這样樣么麼]想|念头|脑[子海]|想[，：。]"
)


def is_aside(narrated: str) -> bool:
    """Whether an English paragraph remarks on the telling, or asks or exclaims as a thought does."""
    deeds = len(_IN_THE_SCENE.findall(narrated))
    if deeds >= _DEEDS_IN_A_SCENE:
        return False
    if any(pattern.search(narrated) for pattern in (_THE_TELLING, _TELLS, _ASKS_ONESELF)):
        return True
    verbs = [found[1] for found in _I_VERB.finditer(narrated)]
    at_a_desk = 2 * sum(verb in _OF_AN_AUTHOR for verb in verbs) >= max(len(verbs), 1)
    return at_a_desk and not deeds and not _SOMEONE_PRESENT.search(narrated)


def is_chinese_aside(narrated: str, before: str) -> bool:
    """Whether the 我 of a paragraph is a thinker's or the teller's. `before` is the paragraph before it.

    Chinese prose seldom marks a thought, so it takes a narrated deed to show a slip, and two if anything suggests one.
    """
    sentences = _CHINESE_SENTENCE.findall(narrated)
    stated = [sentence for sentence in sentences if not _CHINESE_UNREAL.search(sentence)]
    deeds = sum(len(_CHINESE_DEED.findall(sentence)) for sentence in stated)
    suggested = len(stated) < len(sentences) or _CHINESE_MIND.search(before[-30:] + narrated)
    return deeds < (_DEEDS_IN_A_SCENE if suggested else 1)
