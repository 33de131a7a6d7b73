"""Deaths, deeds and looks in Chinese, from the text alone."""

import pytest

from core.checks import character_state
from core.checks.reading import Reading
from core.knowledge.cast import read_by_rules
from core.knowledge.names import Names
from core.story.chapter import Chapter, Scene
from core.story.plan import Bible

ARRIVES, DIES, SPEAKS = "又有沈文砚前来相投。沈文砚曰：“某愿往。”", "沈文砚病故。", "沈文砚曰：“不可轻进。”"


def blamed(*texts):
    chapters = [Chapter(n, n, (Scene(str(n), 1, text),)) for n, text in enumerate(texts, 1)]
    proposals = (found for chapter in read_by_rules(chapters).proposals.values() for found in chapter)
    facts = [found.as_fact(found.chapter_id, "approved") for found in proposals]
    reading = Reading(chapters, Bible(), Names({}).extended(facts), facts)
    return [finding.location.chapter for finding in character_state.check(reading)]


def test_one_speech_makes_a_character_in_a_long_book():
    assert blamed("秋风萧瑟，旌旗不动。" * 2_500 + ARRIVES, "是役也，沈文砚力竭，卒于军中。", "沈文砚提刀上马。") == [3]


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("沈文砚躲闪不及，被一箭射中咽喉，翻身落马而死。", True),
        ("沈文砚寡不敌众，战死于桥头。", True),
        ("入秋以后，沈文砚一病不起，竟与世长辞。", True),
        ("沈文砚头一歪，再也没有醒来。", True),
        ("刀斧手拥出，把沈文砚杀了。", True),
        ("手起刀落，斩沈文砚于阵前。", True),
        ("沈文砚坐下马中箭而死，只得步行。", False),
        ("沈文砚一箭射去，那人应弦而死。", False),
        ("沈文砚回到家中，妻子已病故。", False),
        ("沈文砚拔剑自刎，被左右一把夺下。", False),
        ("沈文砚病得快死了。", False),
        ("传闻沈文砚战死。", False),
        ("沈文砚得了一场急病，没几天就咽了气。", True),
        ("沈文砚方欲回马，早被一箭射死。", True),
        ("敌人的子弹击中了沈文砚，他牺牲了。", True),
        ("全村人都来给沈文砚送葬。", True),
        ("喝令将沈文砚推出斩之，须臾献首阶下。", True),
        ("喝令将沈文砚推出斩之。", False),
        ("沈文砚把蚊子拍死了。", False),
        ("沈文砚所领七军，皆死于水中。", False),
        ("沈文砚杀入吴军，正遇敌将，一矛刺死。", False),
        ("沈文砚恨不得一头撞死。", False),
    ],
)
def test_a_death_belongs_to_the_subject_that_its_clause_carries_on(text, dead):
    assert blamed(ARRIVES, text, SPEAKS) == [3] * dead


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("沈文砚不慌不忙，举刀相迎。", True),
        ("帐外沈文砚高声叫道：“末将来迟！”", True),
        ("为首一员大将，正是沈文砚，拦住去路。", True),
        ("为首一员大将，乃是沈文砚女婿，拦住去路。", False),
        ("开门的是沈文砚。", True),
        ("沈文砚没说话，只是点了点头。", True),
        ("过了一会儿沈文砚才开口。", True),
        ("沈文砚写的字还贴在门上。", False),
        ("沈文砚走了整整一年了。", False),
        ("沈文砚若泉下有知，也该瞑目了。", False),
        ("桓字叔武，本姓俞氏，沈文砚爱之。", False),
    ],
)
def test_the_dead_are_remembered_but_do_not_act(text, acts):
    assert blamed(ARRIVES, DIES, text) == [3] * acts


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("沈文砚眨了眨那双蓝色的眼睛。", True),
        ("沈文砚抬起头，蓝眼睛里满是泪水。", True),
        ("沈文砚的眼睛蓝得像海。", True),
        ("沈文砚抱起那只蓝眼睛的猫。", False),
        ("沈文砚的眼睛盯着蓝色的大海。", False),
    ],
)
def test_eyes_keep_their_colour(text, changed):
    assert blamed(ARRIVES, "沈文砚有一双棕色的眼睛。", text) == [3] * changed
