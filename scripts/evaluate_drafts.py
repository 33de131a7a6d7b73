"""Count the slips planted in drafts that a model mends before their chapter is accepted.

    .venv/bin/python -m scripts.evaluate_drafts NOVEL.txt CASES.json URL FOLDER

`saga write` writes the novel again in FOLDER. A script stands in for the drafter, and hands in each scene of the novel
with the slips of CASES.json in it. It also plans, extracts and summarises, with nothing to say. The model at URL, an
OpenAI-compatible endpoint that needs no key, reads for continuity and mends. CASES.json has `slips` and `harmless`
changes, each with an `id`, the words to `find` and what should `replace` them.

A slip counts as changed if its words are not in the accepted book. Every changed paragraph is printed, since only
reading it tells whether it was mended well.
"""

import argparse
import json
import os
import re
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx2

from core.story.chapter import split_chapter
from core.text.paragraphs import paragraphs
from core.text.quotes import letters
from tests.support import novelist
from tests.support.book import Book
from tests.support.server import Request, Server

_OF_THE_MODEL = ("Conflicts", "revise")


def planted(novel: str, cases: list[dict[str, str]]) -> str:
    """Return the novel with each case's words replaced."""
    for case in cases:
        words = r"\s*".join(map(re.escape, case["find"].split()))
        novel = re.sub(words, case["replace"].replace("\\", r"\\"), novel, count=1)
    return novel


def blank(value: Any) -> Any:
    """Return a scripted reply without its filler, which would mislead the model."""
    if isinstance(value, dict):
        return {key: blank(part) for key, part in value.items()}
    if isinstance(value, list):
        return [blank(part) for part in value]
    return "As the text of the book has it." if isinstance(value, str) and value.startswith("The ") else value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("novel", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("url")
    parser.add_argument("folder")
    given = parser.parse_args()
    novel, cases, url, folder = given.novel, json.loads(given.cases.read_text()), given.url, given.folder
    Path(folder).mkdir(parents=True)
    (source := Path(folder, "novel.txt")).write_text(planted(novel.read_text(), cases["slips"] + cases["harmless"]))
    (imported := Book(Path(folder, "imported"))).ok("import", source, "--no-model")
    chapters = [split_chapter(path.read_text())[1] for path in sorted(imported.root.glob("chapters/*.md"))]

    def answer(request: Request) -> object:
        if request.task == "draft":
            return chapters[request.place[0] - 1][request.place[1] - 1]
        if request.task not in _OF_THE_MODEL:
            return blank(novelist.answer(request))
        body = {key: value for key, value in request.body.items() if not key.startswith("stream")}
        return httpx2.post(f"{url}/chat/completions", json=body, timeout=None).json()["choices"][0]["message"][
            "content"
        ]

    with closing(Server()) as server:
        server.on(None, answer, always=True)
        os.environ.update(OPENAI_BASE_URL=server.url, SAGA_MODEL="model", SAGA_EMBEDDING_MODEL="none")
        (book := Book(Path(folder, "written"))).root.mkdir()
        book.start(settings="[model]\ncontext_window = 200000\ntimeout = 7200\n[writing]\nlength_tolerance = 'off'")
        told = dict.fromkeys(
            ("premise", "genre", "synopsis", "title", "style", "point_of_view", "tense"), "As written."
        )
        cast = [
            {"name": entity["name"], "description": "As written."} for entity in imported.json("canon", "entities")[:1]
        ]
        outline = [{"synopsis": "As written.", "scene_lengths": [len(s.split()) for s in each]} for each in chapters]
        story = {"bible": told, "characters": {"characters": cast}}
        for name, data in (story | {"outline": {"acts": [{"summary": "As written."}], "chapters": outline}}).items():
            (book.root / f"story/{name}.yaml").write_text(json.dumps(data))
        book.ok("write")
        left = book.json("check", "--brief")

    accepted = [
        each
        for n in range(len(chapters))
        for scene in split_chapter(book.chapter(n + 1))[1]
        for each in paragraphs(scene)
    ]
    drafted = [each for scenes in chapters for scene in scenes for each in paragraphs(scene)]
    for old in (each for each in drafted if each not in accepted):
        print("- ", old)
    for new in (each for each in accepted if each not in drafted):
        print("+ ", new)
    text = letters(" ".join(accepted))
    kept = {kind: [c["id"] for c in cases[kind] if letters(c["replace"]) in text] for kind in ("slips", "harmless")}
    score = {f"{kind}_changed": f"{len(cases[kind]) - len(ids)} of {len(cases[kind])}" for kind, ids in kept.items()}
    print(json.dumps(score | {"slips_left": kept["slips"], "open_findings": len(left)}))


if __name__ == "__main__":
    main()
