"""The voice and repetition checks."""

import pytest

from core.continuity.checks import repetition, voice
from core.continuity.checks.check_input import CheckInput
from core.knowledge.name_index import NameIndex
from core.story.chapter import Chapter, Scene
from core.story.facts import Entity
from core.story.plan import Bible, SceneCard
from tests.support.novelist import filler

CAST = (Entity("Character", "Mara"), Entity("Character", "Tom"))
FIRST = (
    "I crossed the yard and tried the door. My hands were numb, and I dropped the key twice.|"
    "“You're late, Mara,” said the cook. I gave her my coat and sat down by the stove."
)
THIRD = (
    "Mara crossed the yard and tried the door. Her hands were numb, and she dropped the key twice.|"
    "The cook took her coat. She sat down by the stove, and she wondered what her father knew."
)
PRESENT = (
    "Mara crosses the yard and tries the door. Her hands are numb, and she drops the key twice.|"
    "The cook takes her coat. She sits down by the stove and waits."
)
CHINESE = "李明推开门，走到桥上。雨已经停了，江面上没有一条船。"
ENGLISH = "The rain had stopped, and there was not a boat on the river."


def findings(check, *chapters, viewpoints=(), **bible):
    """Each chapter is one scene, with | between its paragraphs."""
    cards = dict(enumerate((SceneCard(id="", viewpoint=name, target_length=50) for name in viewpoints), 1))
    scenes = {n: Scene(str(n), 1, text.replace("|", "\n\n"), cards.get(n)) for n, text in enumerate(chapters, 1)}
    run = [Chapter(number, number, (scene,)) for number, scene in scenes.items()]
    found = list(check.check(CheckInput(run, Bible(**bible), NameIndex({person: person for person in CAST}), [])))
    for each in found:
        assert each.evidence[0] in scenes[each.location.chapter].paragraphs[each.location.paragraph - 1]
    return found


def places(check, *chapters, **given):
    found = findings(check, *chapters, **given)
    return [(each.severity, each.location.chapter, each.location.paragraph) for each in found]


def imported(book, tmp_path, *chapters, heading="Chapter {}"):
    source = tmp_path / "manuscript.md"
    parts = (f"# {heading.format(n)}|{text}" for n, text in enumerate(chapters, 1))
    source.write_text("|".join(parts).replace("|", "\n\n"), encoding="utf-8")
    book.ok("import", source, "--no-model")
    return book.json("check")


class TestPointOfView:
    def test_a_first_person_book_slips_into_the_third(self, book, tmp_path):
        (found,) = imported(book, tmp_path, FIRST, "I slept badly, and I woke with my boots on.", THIRD)
        assert (found["check_type"], found["severity"]) == ("voice", "warning")
        assert found["location"] == "chapter_3:scene_1:paragraph_1"

    def test_a_run_within_a_scene_is_one_finding(self):
        assert places(voice, f"{FIRST}|{THIRD}|{FIRST}", FIRST) == [("warning", 1, 3)]
        assert places(voice, f"{THIRD}|{THIRD}|{FIRST}|{THIRD}", THIRD) == [("warning", 1, 5)]

    def test_chapters_that_slip_together_are_one_finding(self):
        assert places(voice, THIRD, THIRD, FIRST, FIRST, THIRD, THIRD) == [("warning", 3, 1)]

    def test_the_bible_sets_the_rule(self):
        assert places(voice, THIRD, point_of_view="first person") == [("warning", 1, 1)]
        assert places(voice, FIRST, point_of_view="third person limited") == [("warning", 1, 1)]
        assert places(voice, FIRST, THIRD, point_of_view="first and third person", viewpoints=("Mara", "Tom")) == []

    @pytest.mark.parametrize(
        ("text", "slips"),
        [
            ("It took me an hour to find the place. My boots were full, and my temper was gone.", True),
            ("I told him the truth. He did not believe me, and I could not blame him.", True),
            ("The boat rocked as I stepped in. I took the oars and pulled for the point.", True),
            ("She opened her diary and wrote: I walked to the pier, and I saw him. I did not speak.", False),
            ("Why did I come? she asked herself. I knew how it would be. I lost my nerve.", False),
            ("She broke the seal.|I left on Monday. I took my books, and I paid the rent.", False),
            ("I got your message. I tried the house and I lost my way.", False),
        ],
    )
    def test_an_unquoted_i_may_be_a_characters(self, text, slips):
        assert places(voice, THIRD, f"{THIRD}|{THIRD}|{text}|{THIRD}") == [("warning", 2, 5)] * slips

    def test_a_teller_who_looks_back_takes_over_unless_the_bible_says_otherwise(self):
        witness = "People say I knew. I cleaned for them on Fridays, and I kept to my own work."
        assert places(voice, THIRD, THIRD, witness) == []
        assert places(voice, THIRD, THIRD, witness, point_of_view="third person") == [("warning", 3, 1)]

    def test_narrators_may_alternate(self):
        assert places(voice, FIRST, THIRD, FIRST, THIRD, FIRST) == []
        assert places(voice, THIRD, f"My name is Ann Roe, and this is my account.|{FIRST}", THIRD) == []

    def test_a_slip_is_found_where_narrators_alternate(self):
        mixed = f"{THIRD}|{THIRD}|{THIRD}|{FIRST}|{THIRD}"
        assert places(voice, FIRST, THIRD, FIRST, THIRD, mixed) == [("warning", 5, 7)]

    def test_a_narrator_may_describe_another(self):
        other = "The cook was a silent woman. She had buried her husband, and she kept his pipe on her shelf."
        assert places(voice, f"{FIRST}|{other}|{other}|{FIRST}") == []

    @pytest.mark.parametrize(
        "words",
        [
            "“I ran,” she said. “I lost my hat, and I never found my way back.”",
            "*I ran, I lost my hat, and I never found my way back.*",
            "I ran and I lost my hat and I hurt my knee, she thought.",
            "She unfolded the note.|I ran. I lost my hat, and I never found my way back.",
            "Dear Tom,|It is over.|I ran. I lost my hat, and I never found my way back.|Yours, Ann",
            "I ran to the river,\nI lost my hat,\nI found my lover,\nAnd that was that.",
            "I need hardly tell my reader, as I said before, that I think her mistaken.",
        ],
    )
    def test_other_voices_do_not_count(self, words):
        assert places(voice, f"{THIRD}|{words}|{THIRD}") == []

    @pytest.mark.parametrize(
        ("stated", "viewpoint", "strays"), [("limited", "Mara", 1), ("limited", "Tom", 0), ("omniscient", "Mara", 0)]
    )
    def test_a_limited_scene_stays_in_one_mind(self, stated, viewpoint, strays):
        text = f"{THIRD}|Tom wondered why she had come. Tom felt ashamed of the room."
        found = places(voice, text, point_of_view=f"third person {stated}", viewpoints=[viewpoint])
        assert found == [("warning", 1, 3)] * strays

    @pytest.mark.parametrize(
        ("text", "slips"),
        [
            ("I promised to be brief, and I failed. I skipped three winters, and I kept the worst.", False),
            ("I had this from the cook, years on. I changed the names, and I added nothing.", False),
            ("I began this chapter too early. I lost the thread, and I wasted a page.", False),
            ("I knew the family only later. I pieced it together, and I guessed at the rest.", False),
            ("I unloaded the crates and I swept the floor. I bolted the door.", True),
            ("Oh no. I left the lamp lit, and I lost the key. What did I do with it?", False),
            ("I warned him off the ice. I promised her a ride, and I gave her the reins.", True),
            ("I opened the book at the last chapter. I sat down, and my hands shook.", True),
            ("I climbed the stairs and I knocked twice. Why had I come?", True),
        ],
    )
    def test_a_remark_on_the_telling_is_no_slip(self, text, slips):
        assert places(voice, THIRD, f"{THIRD}|{THIRD}|{text}|{THIRD}") == [("warning", 2, 5)] * slips
        assert places(voice, THIRD, f"She sat down.|{text}", point_of_view="third") == [("warning", 2, 2)] * slips

    @pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»", "»«", "„“", "「」", "『』", "‹›"])
    def test_a_speech_may_have_marks_only_at_its_ends(self, marks):
        opens, closes = marks
        told = (
            "The dogs' chain was off.|It was dark.|I crossed the yard, and I didn't stop. I dropped my hat, and I ran."
        )
        start = f"{THIRD}|{THIRD}|He sat. {opens}It began on Monday.|{told}"
        assert places(voice, THIRD, f"{start}|So it ended.{closes} He rose.|{THIRD}") == []
        never_closed = f"{start}|{THIRD}|{opens}Go home,{closes} she said."
        assert places(voice, THIRD, never_closed) == [("warning", 2, 8)]

    def test_an_elision_opens_no_speech(self):
        text = f"{THIRD}|“Go 'round,” he said.|{FIRST}|“He went a-fishin', you see.”"
        assert places(voice, THIRD, f"{THIRD}|{text}|{THIRD}") == [("warning", 2, 6)]

    @pytest.mark.parametrize(
        ("text", "slips"),
        [
            ("糟了，我忘了锁门。我真是个傻子。我对不起他。", False),
            ("我为什么要来？我该怎么跟他说？我还是回去吧。", False),
            ("我不能走。我走了，娘怎么办？我得留下。", False),
            ("我在前文说过，这是个慢故事。我略去了天气，我也不讲道理。", False),
            ("我放下篮子，走到井边。我打了一桶水，我的袖子全湿了。", True),
            ("我推开门。我看见桌上有一封信，我拿起来。是谁写的？", True),
        ],
    )
    def test_an_unquoted_chinese_thought_is_no_slip(self, text, slips):
        third = "他推开门，他的手很冷，他把钥匙掉了两次。|他坐下来，他看着他的父亲，心里一紧。"
        assert places(voice, third, f"{third}|{text}|{third}", language="Chinese") == [("warning", 2, 3)] * slips

    def test_in_chinese(self):
        first = "我推开门，走到桥上。我的手很冷，我把钥匙掉了两次。"
        third = "他推开门，走到桥上。他的手很冷，他把钥匙掉了两次。|他坐下来，他想起他的父亲。"
        assert places(voice, first, first, third, language="Chinese") == [("warning", 3, 1)]
        assert places(voice, third, f"{third}|{first}|{third}", language="Chinese") == [("warning", 2, 3)]


class TestTense:
    def test_either_way(self):
        assert places(voice, f"{THIRD}|{PRESENT}|{THIRD}", THIRD) == [("warning", 1, 3)]
        assert places(voice, f"{PRESENT}|{THIRD}|{PRESENT}", PRESENT) == [("warning", 1, 3)]
        assert places(voice, PRESENT, tense="past") == [("warning", 1, 1)]

    def test_a_place_may_be_described_as_it_still_is(self):
        street = "A lane runs down to the quay. It turns twice, crosses a brook and stops at a wall."
        assert places(voice, f"{THIRD}|{street}|{THIRD}") == []

    def test_a_general_truth_and_a_memory_are_no_slips(self):
        truth = "A man who keeps an inn hears much, says little, and always sleeps with one eye open."
        assert places(voice, f"{THIRD}|{truth}|{THIRD}") == []
        assert places(voice, f"{PRESENT}|She remembers last winter.|{THIRD}|{PRESENT}", tense="present") == []


class TestLanguage:
    def test_a_chinese_book_slips_into_english(self, book, tmp_path):
        second = f"{CHINESE}|{ENGLISH}|他说：“{ENGLISH}”|{ENGLISH}"
        found = imported(
            book, tmp_path, CHINESE, f"{second}|{'风吹过江面，天黑了。雪落在山上。' * 2}", heading="第{}章"
        )
        errors = [(each["check_type"], each["location"]) for each in found if each["severity"] == "error"]
        assert errors == [("voice", f"chapter_2:scene_1:paragraph_{number}") for number in (2, 4)]

    @pytest.mark.parametrize(
        ("language", "text", "wrong"),
        [
            ("English", CHINESE, True),
            ("English", f"{ENGLISH} {CHINESE} {ENGLISH}", True),
            ("English", "Il pleuvait sur le port, et elle ne voyait pas les bateaux.", True),
            ("English", "Дождь кончился, и на реке не было ни одной лодки.", True),
            ("English", "The sign said 平安, and it had a certain je ne sais quoi.", False),
            ("English", f"“{CHINESE}” he said.", False),
            ("English", "The old song went:|Il pleuvait sur le port, et elle ne voyait pas les bateaux.", False),
            ("Chinese", f"{CHINESE}{ENGLISH}{CHINESE}", True),
            ("Chinese", "他打开 iPhone，看了一眼 The Lord of the Rings 的封面。", False),
            ("Traditional Chinese", CHINESE, False),
            ("Chinese", "雨がやんで、川には船が一つもなかった。", True),
            ("Japanese", "雨がやんで、川には船が一つもなかった。", False),
            ("German", ENGLISH, True),
            ("Russian", ENGLISH, True),
            ("Swedish", "Regnet hade slutat, och det fanns inte en båt i den gamla hamnen.", False),
        ],
    )
    def test_narration_is_in_the_books_language(self, language, text, wrong):
        assert [each.severity for each in findings(voice, text, language=language)] == ["error"] * wrong

    def test_a_manuscript_with_the_wrong_label_gets_one_warning(self):
        french = "|".join(["Il pleuvait sur le port, et elle ne voyait pas les bateaux."] * 30)
        assert places(voice, french) == [("warning", 1, 1)]


class TestRepetition:
    def test_three_copied_paragraphs_are_one_finding_with_both_places(self, book, tmp_path):
        copied = filler(120, "copied")
        chapters = [filler(80, n) for n in range(4)]
        chapters[2] += f"|{copied}"
        chapters[3] = "|".join([filler(40, "new"), copied, chapters[3]])
        (found,) = imported(book, tmp_path, *chapters)

        assert (found["check_type"], found["severity"]) == ("repetition", "warning")
        assert found["location"] == "chapter_4:scene_1:paragraph_2"
        assert "chapter 3, scene 1, paragraph 3" in found["message"]
        assert [quote[:30] for quote in found["evidence"]] == [copied[:30]] * 2

    def test_a_retouched_copy_is_found_and_a_shared_line_is_not(self):
        words = filler(40, "copied").split()
        retouched = " ".join("amber" if n % 10 == 7 else word for n, word in enumerate(words))
        assert places(repetition, " ".join(words), f"{filler(40)}|{retouched}") == [("warning", 2, 2)]
        assert places(repetition, f"{ENGLISH}|{filler(40, 1)}", f"{filler(40, 2)}|{ENGLISH}") == []

    def test_each_passage_repeated_within_a_chapter_is_found(self):
        one, other = (filler(30, seed).replace("\n\n", " ") for seed in ("one", "other"))
        found = findings(repetition, f"{one}|Rain.|{one}|{other}|{other}")
        assert [(each.severity, each.location.paragraph) for each in found] == [("warning", 3), ("warning", 5)]
        assert "repeats chapter 1, scene 1, paragraph 1" in found[0].message
        passage = f"{CHINESE}他在桥头站了很久，直到对岸的灯一盏一盏地灭了。"
        assert places(repetition, f"{passage}|天亮了。|{passage}") == [("warning", 1, 3)]

    def test_a_refrain_or_a_chant_is_no_copy(self):
        verse = "Haul away the morning tide,\nHaul away the foam,\nHaul the nets in over the side,\n"
        verse += "And haul the old boat home to the quay once more."
        found = findings(repetition, f"{verse}|{ENGLISH}|{verse}|{'No, never again. ' * 12}", verse)
        assert "warning" not in [each.severity for each in found]

    def test_chinese_goes_by_characters(self):
        (found,) = findings(
            repetition, "他望着江面上的一盏孤灯，不语。|她望着江面上的一盏孤灯笑了。|谁望着江面上的一盏孤灯？"
        )
        assert (found.severity, found.evidence) == ("info", ("望着江面上的一盏孤灯",))
        passage = f"{CHINESE}他在桥头站了很久，直到对岸的灯一盏一盏地灭了。"
        assert places(repetition, passage, f"天亮了。|{passage}") == [("warning", 2, 2)]

    def test_a_pet_phrase(self):
        chapters = [f"{filler(40, n)}|At {n} she tucked a stray curl behind her ear, {n} times." for n in range(5)]
        (found,) = findings(repetition, *chapters)
        assert (found.severity, found.evidence) == ("info", ("she tucked a stray curl behind her ear",))
        assert "5 times in 5 chapters" in found.message

    @pytest.mark.parametrize(
        ("text", "quotes"),
        [
            ("She let out a breath she didn’t know she was holding.", 1),
            ("The air was thick with smoke. The silence stretched.|A shiver ran down her spine.", 3),
            ("The air was thick with smoke.", 0),
            ("他深吸一口气，眼中闪过一丝笑意，嘴角微微上扬。", 3),
        ],
    )
    def test_stock_phrases_count_when_they_cluster_or_are_unmistakable(self, text, quotes):
        assert [len(each.evidence) for each in findings(repetition, text)] == [quotes] * bool(quotes)


@pytest.mark.parametrize("check", [voice, repetition])
def test_filler_and_empty_scenes_give_nothing(check):
    chapters = (filler(400, 1), "", "…", filler(400, 2))
    assert places(check, *chapters, point_of_view="first person", tense="present") == []
