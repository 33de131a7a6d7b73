"""The timeline check."""

import pytest

from core.checks import timeline
from core.checks.reading import Reading
from core.knowledge.names import Names
from core.story.chapter import Chapter, Scene
from core.story.facts import Entity, Fact
from core.story.plan import Bible, SceneCard
from core.story.position import Position

TOM, MARA, LI = (Entity("Character", name) for name in ("Tom Hale", "Mara Voss", "李明"))
BREACH, FLOOD, FAMINE = (Entity("Event", name) for name in ("the breach", "the flood", "the famine"))
QUIET = "The gulls sat on the harbour wall."


def findings(*chapters, facts=(), cards=None):
    """Each chapter is one scene, with | between its paragraphs. A fact is (chapter, subject, relation, other)."""
    cards = {n: SceneCard(id=str(n), target_length=50, **card) for n, card in (cards or {}).items()}
    scenes = {n: Scene(str(n), 1, text.replace("|", "\n\n"), cards.get(n)) for n, text in enumerate(chapters, 1)}
    stated = [fact(scenes[number], number, *rest) for number, *rest in facts]
    names = Names({person: person for person in (TOM, MARA, LI)}).extended(stated)
    run = [Chapter(number, number, (scene,)) for number, scene in scenes.items()]
    found = list(timeline.check(Reading(run, Bible(), names, stated)))
    for each in found:
        assert each.evidence[0] in scenes[each.location.chapter].paragraphs[each.location.paragraph - 1]
    return found


def fact(scene, number, subject, relation, other, authority="approved"):
    target, value = (other, None) if isinstance(other, Entity) else (None, other)
    card = scene.card or SceneCard(id="", target_length=1)
    place, quote = Position(number, 1), scene.paragraphs[0]
    return Fact(str(number), subject, relation, target, value, place, authority, 1, quote, card.flashback, card.time)


def blamed(*chapters, **given):
    return [(each.severity, each.location.chapter) for each in findings(*chapters, **given)]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("It was the 14th of March, 1851.", "On March 2, 1851, the barge came in."),
        ("The ninth of June dawned clear.", "It was now the second of June, and hot."),
        ("The year was 1924.", "It was 1921, and the mill stood idle."),
        ("It was the autumn of 1890.", "It was now the spring of 1890."),
        ("It was a wet evening in late October.", "It was now August."),
        ("12 May 2019|The office was empty.", "The ferry sailed on 3 May 2019."),
        ("Today was April 20th.", "On the evening of April 11th, Tom locked the shop."),
        ("By the 20th of May the snow had gone.", "Early on the morning of May 4 they set out."),
        ("It was 9 May 1851.", "Rain fell all through the night of 3 May 1851."),
        ("It was 9 May 1851.", "*Portsmouth, 3 May 1851*|The yard was quiet."),
        ("It was 9 May 1851.", "The auction, which had been twice put off, was held on May 3rd, 1851."),
        ("It was 9 May 1851.", "The 3rd of May, 1851, brought a letter."),
        ("It was 9 May 1851.", "It was not until 3 May 1851 that the rain stopped."),
        ("It was 9 May 1851.", "On 3 May 1851 the town woke to find that the river had risen."),
        ("It was 9 May 1851.", "1851-05-03. Calm, with haze."),
        ("Day 9. The water ran low.", "On day four they sighted land."),
        ("On the twelfth day of the voyage the wind fell.", "It was the fifth day of the voyage."),
        ("1937年7月9日，李明进了城。", "这天是1937年7月2日，下着雨。"),
        ("时天启五年秋九月也。", "天启三年春，李明到任。"),
        ("围城第九天，粮食吃完了。", "围城第四天，下起了雨。"),
    ],
)
def test_time_runs_backwards(earlier, later):
    assert blamed(earlier, later) == [("error", 2)]
    assert blamed(later, earlier) == []


@pytest.mark.parametrize(
    "later",
    [
        "On the 2nd of March, 1851, she had signed the lease.",
        "She remembered the 2nd of March, 1851.",
        "Her mind went back to the wedding.|It was the 2nd of March, 1851, and snowing.",
        "“It was the 2nd of March, 1851,” said Tom.",
        "The letter ran:|2 March 1851|Dear Mara,|On the 1st of March, 1851, we made port.|Yours ever, Tom",
        "Tom was born on the 2nd of March, 1820.",
        "In 1790 the town built its first pier.",
        "It was on the 2nd of March, 1851, that the trouble had begun.",
        "Meanwhile, on the 12th of March, 1851, the fleet sailed.",
        "The ledger stopped at March 2, 1851.",
        "All this came of a bargain struck on 2 March 1851.",
        "He liked to tell how, on 2 March 1851, he saw the sea go out.",
        "It was back on 2 March 1851 that the first stone fell.",
        "The witness swore that on 2 March 1851 he was at home.",
        "The first crack appeared on 2 March 1851; since then it had doubled.",
        "The contract signed on 2 March 1851 lay on the table.",
        "She could still see the platform as it was on 2 March 1851.",
        "Two weeks earlier|2 March 1851|The yard was full of carts.",
        "On 2 March 1851, so the porter said, a lady called.",
        "On the 20th of March, sixteen hundred and fifty men came.",
        "It was 1200 feet to the bottom.",
        "January came, and the river froze.",
    ],
)
def test_what_is_not_the_present_may_lie_earlier(later):
    assert blamed("It was the 14th of March, 1851.", later) == []


def test_a_flashback_a_new_year_and_a_new_count_may_go_back():
    assert blamed("It was 1924.", "It was 1901.", cards={2: {"flashback": True}}) == []
    assert blamed("It was the 9th of June.|A year passed.", "It was the 2nd of June.") == []
    assert blamed("On the ninth day of the siege it rained.", "On the third day of the retreat it snowed.") == []
    assert blamed("On the ninth day it rained.", "On the third day Tom sat up.") == []


@pytest.mark.parametrize(
    ("days", "chapter"), [((3, 5, 2, 7, 9), 3), ((3, 20, 5, 7, 9), 2), ((10, 12, 14, 3, 4, 5), 4), ((9, 2, 3, 4), 1)]
)
def test_one_misplaced_scene_is_one_finding(days, chapter):
    assert blamed(*(f"It was May {day}, 1851." for day in days)) == [("error", chapter)]


def test_a_draft_that_goes_back_is_blamed_and_not_the_chapter_before_it():
    assert blamed("It was May 1.", "It was May 20.", "It was May 3.|It was May 4.") == [("error", 3)]


def test_headings_that_keep_going_back_are_the_books_design():
    assert blamed(*(f"{year}|{QUIET}" for year in (1990, 1944, 1991, 1945, 1992, 1946, 1993, 1947))) == []


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (("day 3, dusk", "Day 2"), [("error", 2)]),
        (("day 3, dusk", "day 3, dawn"), [("error", 2)]),
        (("第五天", "第三天"), [("error", 2)]),
        (("day 3, dusk", "day 3, afternoon"), []),
        (("day 3", "some time before"), []),
    ],
)
def test_times_on_cards_run_forwards(times, expected):
    assert blamed(QUIET, QUIET, cards={n: {"time": time} for n, time in enumerate(times, 1)}) == expected


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("It was Monday, 3 March 1851.", False),
        ("It was Tuesday, 3 March 1851.", True),
        ("They had married on Friday the third of March, 1851.", True),
        ("March 3rd, 1851, fell on a Sunday.", True),
        ("The 3rd of March, 1851, the day of the fair, was a Sunday.", True),
        ("One Sunday morning — it was the 3rd of March, 1851 — a van drew up.", True),
        ("In 1851 the 3rd of March was a Sunday.", True),
        ("The trial began on March 3, 1851. It was a Sunday.", True),
        ("The trial began on March 3, 1851. Sunday was a day of rest.", False),
        ("Her phone said Tue, 3 Mar 1851.", True),
        ("The third of March, eighteen fifty-one, was a Sunday.", True),
        ("It was Monday, the third of March, one thousand eight hundred and fifty-one.", False),
        ("The trial began on March 3, 1851, and that Sunday the gallery was full.", True),
        ("The date was 3 March 1851 and the day was Sunday.", True),
        ("It being Sunday, and the 3rd of March, 1851, the rents were due.", True),
        ("On March 3, 1851, he recalled that dreadful Sunday.", False),
        ("They had meant to sail on Sunday, but it was March 3, 1851, before the wind changed.", False),
        ("It was the Sunday before the 3rd of March, 1851.", False),
        ("On March 3, 1851, a Sunday paper printed it.", False),
        ("It rained on Sunday, and again on March 3, 1851.", False),
        ("“It was Tuesday, 3 March 1851,” he said.", False),
        ("It was Sunday, 2 September 1666.", False),
        ("It was the 29th of February, 1851.", True),
        ("It was the 29th of February, 1852.", False),
        ("2020年1月1日，星期五，李明回家了。", True),
        ("2020年1月1日，星期三，李明回家了。", False),
        ("It was Monday.|The next day was Thursday.", True),
        ("It was Monday.|The next morning, Tuesday, it rained.", False),
        ("On Friday the barge came.|Two days later, on Monday, it left.", True),
        ("On Friday the barge came.|Two or three days later, on Sunday, it left.", False),
        ("It was Monday.|Two days went by.|The next day was Thursday.", False),
        ("It was the 3rd of May.|The following day, the 9th of May, Tom left.", True),
        ("It was Monday, May 3.|On Monday, May 6, Tom left.", True),
        ("It was Monday, May 3.|On Thursday, May 6, Tom left.", False),
        ("It was Monday, May 3.|The letter came on Monday, May 6.", True),
        ("It was Monday, May 3.|Friday the 6th brought no news.", True),
        ("It was Monday, May 3.|On Monday the first Mrs. Hale came.", False),
        ("今天是星期一。|第二天是星期四。", True),
    ],
)
def test_dates_and_weekdays_agree(text, wrong):
    assert blamed(text) == [("error", 1)] * wrong


@pytest.mark.parametrize(
    ("later", "wrong"),
    [
        ("Tom Hale was thirty-one years old.", True),
        ("The 25-year-old Tom took the helm.", True),
        ("“I'm thirty,” said Tom.", True),
        ("Ten years later, Tom was forty-two.", True),
        ("Two years passed.|Tom was now sixty.", True),
        ("Tom, a cheerful soul of thirty, kept the inn.", True),
        ("Tall, stooped and thirty years old, Tom was easy to pick out.", True),
        ("Tom shrugged. He was thirty, and owed nobody a word.", True),
        ("For all his thirty years, Tom blushed.", True),
        ("At thirty Tom still could not whistle.", True),
        ("Tom gave his age as thirty.", True),
        ("Tom celebrated his thirtieth birthday.", True),
        ("“How old are you?”|“Thirty,” said Tom.", True),
        ("Tom was about thirty-eight.", False),
        ("Tom's thirty years in the navy had left him deaf.", False),
        ("Tom, a veteran of thirty years, knew the drill.", False),
        ("Tom nodded to the sexton, a man of thirty.", False),
        ("Tom bought a thirty-year-old brandy.", False),
        ("Tom was thirty the summer the mill burned.", False),
        ("“I was thirty once,” Tom said.", False),
        ("Ten years later, Tom was fifty.", False),
        ("Tom was now sixty.", False),
        ("When Tom was twelve years old, he went to sea.", False),
        ("At sixteen, Tom joined the navy.", False),
        ("Tom was six years older than Mara.", False),
        ("Tom was twenty minutes late.", False),
        ("The son of Tom was nine years old.", False),
        ("“I'm thirty,” Tom lied.", False),
    ],
)
def test_ages_rise_with_the_years(later, wrong):
    assert blamed("Tom Hale was forty years old.", later) == [("error", 2)] * wrong


def test_an_age_in_a_life_story_is_one_that_has_been_reached():
    assert blamed("At forty, Tom went to sea.", "Tom was thirty.") == [("error", 2)]
    assert blamed("At twenty, Tom went to sea. Tom was now thirty.") == []


def test_ages_are_held_against_the_calendar():
    first = "It was 1850. Tom was forty."
    assert blamed(first, "It was 1860. Tom was forty-three.") == [("error", 2)]
    assert blamed(first, "It was 1860. Tom was forty-nine.") == []


@pytest.mark.parametrize(("authority", "severity"), [("approved", "error"), ("pending", "warning")])
def test_an_age_from_a_pending_fact_is_a_warning(authority, severity):
    facts = [(1, LI, "age", "40"), (2, LI, "age", "30", authority)]
    (found,) = findings("李明四十岁。", "李明三十岁。", facts=facts)
    assert (found.severity, found.evidence) == (severity, ("李明三十岁。", "李明四十岁。"))


class TestCauses:
    LINK = "The flood was the work of the breach."

    @pytest.mark.parametrize(("authority", "severity"), [("approved", "error"), ("pending", "warning")])
    def test_an_effect_before_its_cause(self, authority, severity):
        chapters = ("The flood swept the lower town.", "The breach opened at dusk.", self.LINK)
        assert blamed(*chapters, facts=[(3, BREACH, "CAUSES", FLOOD, authority)]) == [(severity, 1)]

    @pytest.mark.parametrize(
        "chapters",
        [
            ("The breach opened at dusk.", "The flood swept the lower town."),
            ("Everyone feared the flood.", "The breach opened at dusk.|The flood swept the lower town."),
            ("The flood swept the lower town.", "The breach had opened in the night."),
            ("The flood swept the lower town.", QUIET),
        ],
    )
    def test_a_cause_may_be_learned_late(self, chapters):
        assert blamed(*chapters, self.LINK, facts=[(3, BREACH, "CAUSES", FLOOD)]) == []

    def test_a_cause_may_come_in_a_flashback(self):
        chapters = ("The flood came.", "The breach opened.", self.LINK)
        assert blamed(*chapters, facts=[(3, BREACH, "CAUSES", FLOOD)], cards={2: {"flashback": True}}) == []

    def test_a_cause_that_follows_two_effects_is_the_misplaced_one(self):
        facts = [(4, BREACH, "CAUSES", FLOOD), (4, BREACH, "CAUSES", FAMINE)]
        chapters = ("The flood came.", "The famine began.", "The breach opened.", self.LINK)
        assert blamed(*chapters, facts=facts) == [("error", 3)]


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("At noon on 3 May, Tom was in York.", ["error"]),
        ("At that very moment Tom stood in York.", ["error"]),
        ("At noon that day, Tom sat in the mill.", ["warning"]),
        ("At noon on 4 May, Tom was in York.", []),
        ("At midnight on 3 May, Tom was in York.", []),
        ("At that very moment Mara stood in York.", []),
        ("At that very moment Tom was in tears.", []),
        ("At noon on 3 May, Tom should have been in York.", []),
    ],
)
def test_nobody_is_in_two_places_at_once(later, expected):
    assert [severity for severity, _ in blamed(f"At noon on 3 May, Tom was in Bristol.|{later}")] == expected


@pytest.mark.parametrize(
    ("later", "time", "expected"),
    [
        ("Tom sat in York, two hundred miles off.", "day 8, noon", [("error", 2)]),
        ("Tom sat in York.", "day 8, noon", [("warning", 2)]),
        ("Tom arrived in York.", "day 8, noon", []),
        ("Tom sat in York.", "day 8", []),
    ],
)
def test_two_scenes_at_one_hour(later, time, expected):
    facts = [(n, TOM, "LOCATED_IN", Entity("Location", town)) for n, town in enumerate(("Bristol", "York"), 1)]
    assert blamed("Tom sat in Bristol.", later, facts=facts, cards={1: {"time": time}, 2: {"time": time}}) == expected
