"""Count how much a book's prose repeats itself, and write its scenes to a file for a blind judge.

    .venv/bin/python scripts/evaluate_prose.py BOOK [--scenes FILE] [--list]

Each Chinese character counts as a word, and six of them as a 4-gram. The file has nothing but the numbered scenes.
"""

import argparse
import sys
from pathlib import Path

from core.continuity.checks.prose.ngrams import ChapterNgrams, phrase_size
from core.continuity.checks.prose.stock_phrases import stock_uses
from core.continuity.checks.repetition import check
from core.errors import InputError
from core.project import open_project
from core.story.chapter import Chapter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", type=Path, metavar="BOOK")
    parser.add_argument("--scenes", type=Path, metavar="FILE", help="by default, BOOK-scenes.txt beside the book")
    parser.add_argument("--list", action="store_true", help="print each phrase too")
    options = parser.parse_args()
    root = options.book.resolve()
    with open_project(root) as project:
        book = project.check_inputs.book(project.story.load())
    if not (words := sum(chapter.length for chapter in book.chapters)):
        raise InputError(f"{root} has no accepted chapter yet.")
    scenes = [scene for _, scene in book.scenes()]
    found = list(check(book))
    phrases = {
        "Stock phrases, every use": [use.quote for chapter in book.chapters for use in stock_uses(chapter)],
        "Phrases repeated in a chapter": [each.evidence[0] for each in found if each.message.startswith("This phrase")],
        "Pet phrases": [each.evidence[0] for each in found if each.message.startswith("A pet phrase")],
    }
    print(f"{words:,} words in {len(scenes)} scenes\n\n| Measure | Count | Rate |\n|---|---|---|")
    for name, quotes in phrases.items():
        print(f"| {name} | {len(quotes)} | {10_000 * len(quotes) / words:.2f} per 10,000 words |")
    size, seen, shared, total = phrase_size(book.chapters) - 1, set[int](), 0, 0
    for number, scene in enumerate(scenes):
        ngrams = ChapterNgrams(Chapter(0, 0, (scene,)), size)
        grams = [gram for start, gram in enumerate(ngrams.hashes) if ngrams.room(start) >= size]
        shared += sum(gram in seen for gram in grams)
        total += len(grams) if number else 0
        seen.update(grams)
    print(f"| 4-grams that an earlier scene has | {shared:,} of {total:,} | {shared / max(1, total):.2%} |")
    for name, quotes in phrases.items() if options.list else ():
        print(f"\n{name}:", *quotes, sep="\n    ")
    file = options.scenes or root.with_name(f"{root.name}-scenes.txt")
    file.write_text("".join(f"## Scene {n}\n\n{scene.text}\n\n" for n, scene in enumerate(scenes, 1)), encoding="utf-8")
    print(f"\nThe scenes are in {file}")


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(str(error))
