"""Prose to build manuscripts from, and a reader that checks what every import promises."""

from collections import Counter

from core.formats.importing import read_manuscript
from core.story.chapter import render_chapter, split_chapter
from core.text.words import WORD

A = (
    "Mara came down to the harbour before dawn, while the boats still knocked together in the dark, and counted "
    "the lamps along the wall as her father had taught her to do."
)
B = (
    "Nobody in the town would speak of the wreck, although the sea had been returning it to them plank by plank "
    "ever since the first of the autumn gales."
)
C = (
    "She climbed the stair of the lighthouse with the key in her fist, and found the door at the top already "
    "standing open to the weather."
)
ZH = (
    "林远天不亮就下到码头，船还在黑暗里互相碰撞，他照父亲教的办法数着堤上的灯，一盏也没有少。"
    "镇上没有人肯提那条沉船，海水却一块一块地把它送了回来。"
)
SPEECH = '"Who is there?" she said.'


def read_checked(folder, text, name="book.txt", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    book = read_manuscript(path)
    kept = [book.front_matter, book.back_matter, *(item.text for item in book.left_out)]
    for chapter in book.chapters:
        assert chapter.title
        assert chapter.scenes
        assert split_chapter(render_chapter(chapter.title, chapter.scenes)) == (chapter.title, list(chapter.scenes))
        kept += [chapter.title, *chapter.scenes]
    if "<" not in text:
        assert not Counter(WORD.findall(text)) - Counter(WORD.findall(" ".join(kept)))
    return book


def spaced(*blocks):
    return "\n\n".join(blocks) + "\n"


def titles(book):
    return [chapter.title for chapter in book.chapters]


def scenes(book):
    return [scene for chapter in book.chapters for scene in chapter.scenes]
