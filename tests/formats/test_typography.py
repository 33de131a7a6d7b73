"""Typed quotation marks, dashes and dots come out as a printer sets them."""

import pytest

from core.formats.exporting.typography import typeset


@pytest.mark.parametrize(
    ("code", "typed", "printed"),
    [
        ("en", '"Don\'t," she said. "He said \'no.\'"', "“Don’t,” she said. “He said ‘no.’”"),
        (
            "en",
            "\"Get 'em, 'cause it's rock 'n' roll from the '90s.\"",
            "“Get ’em, ’cause it’s rock ’n’ roll from the ’90s.”",
        ),
        ("en", "\"'Tis the dogs' day,\" 'e said, goin' in '45.", "“’Tis the dogs’ day,” ’e said, goin’ in ’45."),
        ("en", "'I saw 'em go,' he said. 'It's \"late\".'", "‘I saw ’em go,’ he said. ‘It’s “late”.’"),
        ("en", "the 'good' one, room '12'", "the ‘good’ one, room ‘12’"),
        ("en", '"Wait--" He ran--"Stop!"--and fell... "...no."', "“Wait—” He ran—“Stop!”—and fell… “…no.”"),
        ("en", '"The speech runs on.', "“The speech runs on."),
        ("en", 'and ends here." Then "more"', "and ends here.” Then “more”"),
        ("en", '*"Go,"* she said, "*now*." The *Tern*\'s mast', "*“Go,”* she said, “*now*.” The *Tern*’s mast"),
        ("en", '“Half done," he said - it’s ‘so’.', "“Half done,” he said – it’s ‘so’."),
        ("en", 'He was 6\'2" with a 12" blade. "Room 9" it is.', "He was 6′2″ with a 12″ blade. “Room 9” it is."),
        (
            "en",
            "Mr. B---- saw https://a.example/x--y...z <!-- -->",
            "Mr. B---- saw https://a.example/x--y...z <!-- -->",
        ),
        ("de", "\"Geht's? Er sagte 'nein' -- Hans' Wort.\"", "„Geht’s? Er sagte ‚nein‘ – Hans’ Wort.“"),
        ("fr", '"C\'est l\'heure", dit-il. " Oui "', "«\xa0C’est l’heure\xa0», dit-il. «\xa0Oui\xa0»"),
        ("es", '--Dijo "¿vienes?"', "—Dijo «¿vienes?»"),
        ("ru", "\"Он сказал 'нет'\" - и ушёл", "«Он сказал „нет“» — и ушёл"),
        ("zh", "他说:\"她喊'走'了......\"然后--走了...", "他说:“她喊‘走’了……”然后——走了……"),
        ("ja", '"行こう"と言った', "「行こう」と言った"),
    ],
)
def test_it_is_set_for_the_language_and_only_once(code, typed, printed):
    assert typeset(typed, code) == printed
    assert typeset(printed, code) == printed
