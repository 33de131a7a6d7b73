"""Manuscripts in other languages than English and Chinese, and in the encodings that they are saved in."""

import pytest

from core.formats.exporting.novel import matter_sections
from core.formats.importing import read_manuscript
from tests.support.manuscripts import A, B, C, read_checked, scenes, spaced, titles

RUSSIAN = "Она поднялась по лестнице маяка с ключом в кулаке и увидела, что дверь уже открыта."
POLISH = "Weszła po schodach latarni z kluczem w dłoni i zobaczyła, że drzwi są już otwarte."
JAPANESE = "彼女は鍵を握りしめて灯台の階段を上り、扉がすでに開いているのを見つけた。" * 10
KOREAN = "그녀는 열쇠를 쥐고 등대의 계단을 올라가 문이 이미 열려 있는 것을 보았다. " * 10


@pytest.mark.parametrize(
    "headings",
    [
        ["Chapitre premier", "Chapitre deux : Un homme", "Troisième chapitre", "Chapitre quatre Une femme"],
        ["CHAPITRE SOIXANTE-DIX-NEUF", "CHAPITRE QUATRE-VINGTS", "CHAPITRE QUATRE-VINGT-UN"],
        ["Capítulo veintinueve", "Capítulo trigésimo", "Capítulo treinta y uno"],
        ["Capítulo um", "Capítulo dois", "Capítulo terceiro"],
        ["Capitolo ventuno", "Capitolo ventiduesimo", "Capitolo ventitré"],
        ["Neunzehntes Kapitel", "20. Kapitel", "Kapitel einundzwanzig"],
        ["Proloog", "Eerste hoofdstuk", "Hoofdstuk twee", "Epiloog"],
        ["Глава двадцатая", "Глава двадцать первая", "Глава двадцать вторая"],
        ["Rozdział pierwszy", "Rozdział drugi"],
        ["Κεφάλαιο 1", "Κεφάλαιο 2"],
    ],
)
def test_numbers_are_read_so_that_none_is_found_to_be_missing(tmp_path, headings):
    book = read_checked(tmp_path, spaced(*(text for heading in headings for text in (heading, A, B))))

    assert (titles(book), book.notices) == (headings, ())


def test_a_line_that_only_has_such_words_starts_nothing(tmp_path):
    lines = ["Un chapitre de ma vie", "Tome un café.", "Ein Teil von mir blieb dort.", "Un livre"]
    book = read_checked(tmp_path, spaced("Chapitre un", A, *lines, B, "Chapitre deux", C))

    assert scenes(book) == [spaced(A, *lines, B).strip(), C]


def test_files_are_ordered_by_the_numbers_that_they_spell(tmp_path):
    names = ["Prologue", "Chapitre un", "Chapitre deux", "Chapitre dix", "Épilogue"]
    for name in names:
        (tmp_path / f"{name}.txt").write_text(A)

    assert titles(read_manuscript(tmp_path)) == names


def test_matter_is_set_aside_and_exported_again(tmp_path):
    book = read_checked(tmp_path, spaced("Vorwort", A, "Kapitel 1", B, "Kapitel 2", B, "Ende", "Danksagung", C))

    assert scenes(book) == [B, B]
    assert [section.title for section in matter_sections(book.front_matter, is_front=True)] == ["Vorwort"]
    assert [section.title for section in matter_sections(book.back_matter, is_front=False)] == ["Danksagung"]


@pytest.mark.parametrize(("text", "encoding"), [(RUSSIAN, "koi8-r"), (JAPANESE, "shift_jis"), (KOREAN, "euc-kr")])
def test_a_folder_may_mix_unicode_with_an_encoding_that_is_detected_or_named(tmp_path, text, encoding):
    (tmp_path / "1.txt").write_text(text, encoding)
    (tmp_path / "2.txt").write_text(text, "utf-8")

    detected = read_manuscript(tmp_path)
    assert scenes(detected) == [text.strip()] * 2
    assert [f"taken to be in {detected.encodings[0]}" in notice for notice in detected.notices] == [True]
    book = read_manuscript(tmp_path, encoding)
    assert (scenes(book), book.encodings, book.notices) == ([text.strip()] * 2, (encoding, "UTF-8"), ())


def test_a_guess_is_shown_and_can_be_corrected(book, tmp_path):
    (source := tmp_path / "powieść.txt").write_text(spaced("Rozdział 1", POLISH, "Rozdział 2", POLISH), "cp1250")

    shown = book.ok("import", source, "--dry-run")
    assert ('Windows-1250. If "Rozdział 1' in shown.err, "Read as Windows-1250." in shown.out) == (True, True)
    assert "³" in str(book.json("import", source, "--dry-run", "--encoding", "cp1252")["chapters"])
    report = book.json("import", source, "--dry-run", "--encoding", "windows-1250")
    assert (report["encodings"], report["chapters"][1]["title"]) == (["windows-1250"], "Rozdział 2")
    for wrong, cause in (("polish", "not an encoding"), ("hex", "not an encoding"), ("ascii", "not text in ascii")):
        refused = book.run("import", source, "--encoding", wrong)
        assert (refused.code, cause in " ".join(refused.err.split())) == (2, True)


def test_a_page_may_declare_its_encoding(tmp_path):
    page = f'<meta http-equiv=Content-Type content="text/html; charset=windows-1251"><h1>Глава 1</h1><p>{RUSSIAN}'

    assert scenes(read_checked(tmp_path, page, "book.html", "cp1251")) == [RUSSIAN]
