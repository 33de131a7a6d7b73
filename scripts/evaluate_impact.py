"""Kill a main character early in each English novel of a corpus, and measure what `impact` lists.

Usage: evaluate_impact.py CORPUS, where each novel is CORPUS/NAME/novel_text.txt.

The labels come from two plain patterns that share nothing with the checks. A paragraph is speech if its narration has
"said NAME" or "NAME said", or the like. It is a mere mention if the name is only ever spoken, or follows a preposition.
"""

import re
import sys
import tempfile
from pathlib import Path

from core.operations.canon import entities
from core.operations.impact import impact
from core.operations.importing import import_manuscript
from core.operations.sync import sync
from core.operations.versions import revert
from core.progress import Progress
from core.project import Project, open_project

_SAYING = "said|replied|asked|cried|exclaimed|answered|whispered|inquired"
_QUOTED = re.compile(r'"[^"]*(?:"|$)|“[^”]*(?:”|$)')


def measure(project: Project, cast: list[str]) -> tuple[str, list[int]] | None:
    """Of the most prominent character who speaks under their name and has appeared by the chapter in question."""
    chapters = list(project.chapters.backwards_from(len(project.chapters.slots()) + 1))[::-1]
    aliases = {entity["name"]: entity["aliases"] for entity in entities(project)}
    for name in (name for name in cast[:5] if name in aliases):
        forms = "|".join(map(re.escape, sorted([name, *aliases[name]], key=len, reverse=True)))
        first = next((c.number for c in chapters if any(name in text for _, text in c.paragraphs())), len(chapters))
        number = max(first, len(chapters) // 10)
        speech, mentions = set(), set()
        for place, text in (each for chapter in chapters[number:] for each in chapter.paragraphs()):
            told = _QUOTED.sub("“”", text)
            if re.search(rf"”\s*(?:(?:{_SAYING}) (?:{forms})\b(?!['’]| [A-Z])|(?:{forms}) (?:{_SAYING})\b)", told):
                speech.add(str(place))
            elif re.search(forms, text) and not re.search(
                forms, re.sub(rf"\b(?:of|to|for|about|at|with) (?:{forms})", "", told)
            ):
                mentions.add(str(place))
        if len(speech) >= 10:
            with (project.root / project.chapters.by_number(number).path).open("a") as file:
                file.write(f"\n{name} died that night.\n")
            sync(project, Progress(), model=False)
            listed = {str(finding.location) for finding in impact(project, number)}
            revert(project, number, 1)
            counts = (listed, speech & listed, speech, mentions & listed, mentions, impact(project, number))
            return name, [len(each) for each in counts]
    return None


def main(corpus: Path) -> None:
    print("| Killed | Listed | Speech listed | Mere mentions listed | After revert |\n|---|---|---|---|---|")
    rows = []
    for source in sorted(corpus.glob("*/novel_text.txt")):
        with tempfile.TemporaryDirectory() as folder:
            cast = import_manuscript(Path(folder), source, {})["cast"]
            with open_project(Path(folder)) as project:
                if row := measure(project, cast):
                    rows.append(row)
    for name, counts in [*rows, ("All", [sum(column) for column in zip(*(c for _, c in rows), strict=True)])]:
        print("| {} | {:,} | {:,} of {:,} | {:,} of {:,} | {} |".format(name, *counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
