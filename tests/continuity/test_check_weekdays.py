"""A weekday against its full date. 3 March 1851 was a Monday, and 12 May 2019 a Sunday."""

import pytest

from core.continuity.checks import timeline
from core.continuity.checks.check_input import CheckInput
from core.knowledge.name_index import NameIndex
from core.story.chapter import Chapter, Scene
from core.story.plan import Bible


def findings(text, **bible):
    chapter = Chapter(1, 1, (Scene("1", 1, text.replace("|", "\n\n")),))
    return list(timeline.check(CheckInput([chapter], Bible(**bible), NameIndex({}), [])))


def severities(text, **bible):
    return [each.severity for each in findings(text, **bible)]


@pytest.mark.parametrize(
    "text",
    [
        "It was {}, 3 March 1851.",
        "On {}, March 3, 1851, the barge came in.",
        "On {}, March 3, 1851, Tom Hale came home.",
        "She sailed on {} the 3rd of March, 1851.",
        "On {} morning, the third of March 1851, it snowed.",
        "*{}, Mar. 3rd, 1851*",
        "{}, 1851-03-03",
        "3 March 1851 was a {}.",
        "They wed on March 3, 1851, a wet {}.",
        "March 3, 1851 ({})",
    ],
)
def test_english(text):
    (found,) = findings(text.format("Tuesday"))
    assert (found.severity, found.message) == ("error", "3 March 1851 was a Monday, not a Tuesday.")
    assert found.evidence == (text.format("Tuesday"),)
    assert findings(text.format("Monday")) == []


@pytest.mark.parametrize(
    "text",
    [
        "2019年5月12日，星期{}，下着雨。",
        "那天是二〇一九年五月十二日，礼拜{}。",
        "2019年5月12号（周{}）她到了。",
        "２０１９年５月１２日是星期{}。",
        "星期{}，2019年5月12日。",
        "公元2019年5月12日星期{}上午，船开了。",
    ],
)
def test_chinese(text):
    assert [severities(text.format(day)) for day in "二日天"] == [["error"], [], []]


@pytest.mark.parametrize(
    "text",
    [
        "It was Tuesday, 3 March.",
        "The Saturday before 3 March 1851 was fine.",
        "The day after 3 March 1851 was a Tuesday.",
        "On 3 March 1851, Tuesday's coach was already full.",
        "On 3 March 1851, Friday came to the door.",
        "It was Tuesday, 3 March 1402.",
        "It was Sunday, 2 September 1666.",
        "It was Tuesday, 30 January 1648.",
        "It was Tuesday, 3 March 1851 A.F.",
        "It was Tuesday, 3 March 1851 of the Second Empire.",
        "It was Tuesday, 3 March, 1851 hours.",
        "It was Tuesday, 30 February 1851.",
        "It was Tuesday, 0000-13-45.",
        "农历2019年5月12日，星期二。",
        "星历2019年5月12日，星期二。",
        "2019年5月12日，周一鸣走了。",
        "2019年5月12日，星期二的会议取消了。",
        "十十十十年十十月十十十日，星期二。",
        "2十19年5月1二日，星期二。",
    ],
)
def test_what_cannot_be_judged_passes(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "“I was home on Tuesday, 3 March 1851,” he said.",
        "He sat. “Listen.|It was Tuesday, 3 March 1851.|That is all.”",
        "The will was dated Tuesday, 3 March 1851.",
        "> Tuesday, 3 March 1851",
        "She turned to the last entry:|Tuesday, 3 March 1851.",
        "There it stood, Tuesday, 3 March 1851. But that had been a Monday.",
        "It was Wednesday, 25 October 1917.",
        "他说：“那是2019年5月12日，星期二。”",
    ],
)
def test_what_may_be_a_lie_or_old_style_is_a_warning(text):
    assert severities(text) == ["warning"]


def test_a_world_may_have_its_own_calendar():
    assert findings("It was Tuesday, 3 March 1851.", world_rules=("A week has six days.",)) == []


def test_the_id_outlasts_a_typo_fix_in_the_quote():
    (before,), (after,) = findings("It wsa Tuesday, 3 March 1851."), findings("Rain.|It was Tuesday, 3 March 1851.")
    assert before.id == after.id
