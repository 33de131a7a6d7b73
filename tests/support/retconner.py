"""A scripted model for retcons."""

import re

from core.continuity.records import ThreadMark, ThreadReading
from core.continuity.thread_tracking import text_id
from tests.support.proofreader import Proofreader


def retconner(server, mends, fields=None, conflicts=(), first=(), **options):
    """Script a model that marks the words in `mends` and `fields` wherever a request shows them.

    `first` is a task, and the replies that it gets before that.
    """
    if first:
        server.on(*first)

    def paragraphs(request):
        own = re.split(r"^# (?:From other|The author's decision)", request.texts[-1], flags=re.M)[0]
        marked = {"chapter": 0, "reason": "It is not so now.", "fix": "Say so.", "confidence": "sure"}
        return {"paragraphs": [marked | {"quote": old} for old in mends if old in own]}

    def spots(request):
        entries = re.findall(r"^(\d+)\. \[.*?\] (.*)", request.texts[-1], re.M)
        return {
            "spots": [
                {"number": int(number), "quote": old, "replacement": new, "reason": "It is out of date."}
                for number, text in entries
                for old, new in (fields or {}).items()
                if old in text
            ]
        }

    Proofreader(server, *conflicts, **options).mends = mends
    server.on("RetconParagraphs", paragraphs, always=True)
    server.on("RetconFields", spots, always=True)


def confirm_clue(book, number, clue, quote):
    with book.open() as project:
        slot = project.chapters.by_number(number)
        read = {"chapter_id": slot.id, "text_id": text_id(project.continuity.book().chapter(slot.id)), "reader": ""}
        marks = (ThreadMark(kind="shown", about=clue, quote=quote, sure=True),)
        project.continuity.records.save([ThreadReading(key="read", due=(clue,), marks=marks, **read)])
