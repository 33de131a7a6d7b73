"""The text is held to the colours that character sheets and lore give."""

import pytest

from tests.support.novelist import scene


def settings_found(book, server, paragraph, sheet, lore):
    server.on("draft", scene(paragraph))
    book.start().ok("plan")
    (book.root / "story/characters.yaml").write_text(f'characters:\n- name: Mara Voss\n  description: "{sheet}"\n')
    with book.open() as project:
        project.lore.add({"type": "Item", "title": "sea chest", "content_md": lore, "secrets_md": "It is red."})
    book.ok("write")
    return [
        (found["severity"], found["evidence"][0]) for found in book.json("check") if found["check_type"] == "setting"
    ]


@pytest.mark.parametrize(
    ("paragraph", "sheet", "wrong"),
    [
        ("Mara Voss had green eyes.", "A pilot. Eyes: gray.", True),
        ("Mara Voss had grey eyes.", "A gray-eyed pilot.", False),
        ("Mara Voss had green eyes.", "She envies her sister's grey eyes.", False),
        ("Mara Voss had grey eyes.", "Loves a green-eyed man.", False),
        ("The red sea chest stood by the door.", "A pilot.", True),
        ("The sea chest was gray, and somebody had painted the other sea chest red.", "A pilot.", False),
    ],
)
def test_colours(book, server, paragraph, sheet, wrong):
    assert settings_found(book, server, paragraph, sheet, "A grey box.") == [("warning", paragraph)] * wrong
