"""A short test of whether a model can judge continuity. Only one that passes has prose mended on its word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.advice import advice
from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.reading_request import CONFIDENCE, ReadingRequest, proved_in
from core.continuity.records import ReaderTest, Records
from core.llm.failures import UnusableReplyError
from core.llm.reply_schemas import items, shape, text
from core.progress import Progress
from core.story.position import Location


class _TestChapters(NamedTuple):
    """The two chapters of the test.

    `slips` maps a paragraph of the second chapter to the one of the first that it contradicts, from 1.

    The other paragraphs only look wrong: a lie, a dream, an explained change and a figure of speech.
    """

    first: Sequence[str]
    second: Sequence[str]
    slips: dict[int, int]


_LINE = text(200)
_CONFLICT = shape("Conflict", quote=_LINE, earlier_quote=_LINE, reason=_LINE, confidence=CONFIDENCE)
_SHORT_REPLY = shape("Conflicts", conflicts=items(_CONFLICT, 0, 8))
"""A weak model that is given a list with no end may never end it."""
_REPLY_TOKENS = 1_500
_SLIPS = {2: 1, 4: 3, 5: 2, 8: 5}
_ENGLISH = _TestChapters(
    (
        "Odile Marsh had been an only child, and when her father died in May the orchard came to her alone.",
        "The press house was a single room with one door and no window, so that even at noon she worked by the lamp.",
        "On Monday she sold the mare to a dealer from Ayle, and watched him lead her off over the hill for good.",
        "Her hair was long and black, and she tied it up with baling twine. She had never once left the valley.",
        "That evening she told Corin, the hired man, that the bank would take the orchard on Friday. He said he was "
        "sorry to hear it.",
    ),
    (
        "That night she dreamt that her father came in from the rows and asked her for his supper.",
        "On Tuesday her elder brother, who had shared the nursery with her and had the same two parents, came to stay.",
        "She cropped her hair at the kitchen mirror and bleached it, and came out to the yard short-haired and blonde.",
        "After breakfast she saddled the mare, who stood in the stall as she did every morning, and rode to the mill.",
        "By ten she was back in the press house, where the sun poured through the window on to the vats.",
        "A pedlar came by. “I lived six years in Paris,” she lied, to see his face.",
        "The barrels weighed a ton, and by dusk she was dead on her feet.",
        "Corin was whistling as he swept, for nobody had yet told him a word about the bank, and he had no idea of it.",
    ),
    _SLIPS,
)
_CHINESE = _TestChapters(
    (
        "苏棠是家里的独生女，五月里父亲去世，果园便归了她一个人。",
        "榨坊只有一间屋，一扇门，没有窗，正午干活也得点灯。",
        "星期一，她把那匹母马卖给了外乡的马贩子，眼看着他牵过山去，再也不会回来了。",
        "她留着一头乌黑的长发，用麻绳随手一扎。她这辈子从没出过这道山谷。",
        "当晚她告诉长工老何，星期五银行就要来收果园。老何说，听了心里真不好受。",
    ),
    (
        "夜里她梦见父亲从果林里回来，问她晚饭好了没有。",
        "星期二，和她同父同母、从小一块儿长大的亲哥哥来家里小住。",
        "她对着厨房的镜子剪短了头发，又染成黄色，顶着一头黄色短发走到院子里。",
        "早饭后，她给那匹母马备上鞍，它和每天早上一样站在马厩里，她骑着它去了磨坊。",
        "十点钟她回到榨坊，阳光从窗户照进来，落在木桶上。",
        "来了个货郎。“我在上海住过六年。”她撒了个谎，想看看他的脸色。",
        "木桶有千斤重，到天黑时她已经累死了。",
        "老何一边扫地一边吹口哨，因为银行的事还没有人跟他提过一个字，他一点也不知道。",
    ),
    _SLIPS,
)


def take_test(judge: Judge) -> ReaderTest:
    """Give the model the test: one request, like those of a reading."""
    passage = _CHINESE if judge.language.endswith("Chinese") else _ENGLISH
    first, second = (
        [Excerpt.whole(Paragraph(line, number, Location(number, 1, place))) for place, line in enumerate(texts, 1)]
        for number, texts in enumerate((passage.first, passage.second), 1)
    )
    request = ReadingRequest(earlier=first, text=second)
    try:
        reply = judge.ask(replace(request.question(judge), reply_tokens=_REPLY_TOKENS), _SHORT_REPLY)
        proved = proved_in(request, reply).proved
    except UnusableReplyError:
        proved = []
    places = [(each.here.paragraph.location.paragraph, each.there.paragraph.location, each.sure) for each in proved]
    found = {here for here, there, _ in places if there == (1, 1, passage.slips.get(here))}
    false_alarms = {here for here, _, sure in places if sure and here not in passage.slips}
    return ReaderTest(key=judge.key, found=len(found), slips=len(passage.slips), false_alarms=len(false_alarms))


def ensure_tested(judge: Judge, records: Records, progress: Progress) -> ReaderTest:
    """Test the model unless this book has tested it. Call it when its word is first about to count."""
    if (test := records.get(ReaderTest, judge.key)) is None:
        progress.step(f"Testing whether {judge.name} can judge continuity")
        records.save([test := take_test(judge)])
        if not test.passed:
            progress.notice(verdict(judge.name, test))
    return test


def verdict(model: str, test: ReaderTest) -> str:
    """Put the result of a test into words."""
    alarms = f"{test.false_alarms or 'no'} false alarm{'s' * (test.false_alarms != 1)}"
    result = f"In the continuity test, {model} found {test.found} of {test.slips} slips, with {alarms}."
    if test.passed:
        return f"{result} It passes."
    return f"{result} It fails, so its findings are only warnings, and nothing is mended on its word. " + advice(
        "Choose a stronger model for [model.extract]. `saga doctor` gives the test again.",
        "Choose a stronger model on the Model page, where “Test it” gives the test again.",
    )
