"""A small imported book with a flashback and a secret, and scripted readers of its times and its threads."""

import re

from tests.support.proofreader import Proofreader

INK = "The final leaf was written in violet ink."
BOTH = "Mara Voss handed the oar to Tom Hale."
TOLD = "It was Tom Hale who had faked the page."
WINTER = "Twenty winters before, the harbour froze."
SPRING = "By spring the boats were out again."
CHAPTERS = [
    ["“It is late,” said Mara Voss.", "The tide turned.", "“So it is,” said Tom Hale.", BOTH, "* * *", INK],
    [WINTER, "* * *", "“Come in,” said Mara Voss.", "The kettle sang.", "“Gladly,” said Tom Hale.", TOLD],
    [SPRING, "“I am new here,” said Ilse Brandt.", "“Welcome,” said Mara Voss.", "“Thank you,” said Ilse Brandt."],
]
MANUSCRIPT = "".join(f"# Chapter {n}\n\n" + "\n\n".join(blocks) + "\n\n" for n, blocks in enumerate(CHAPTERS, 1))
TRUTH, CLUE, STAIN = "Tom forged the last page.", "The last page is in a different ink.", "A cuff is stained."
THREADS = f"""# Mine.
- name: The ledger  # not the log
  truth: {TRUTH}
  clues:
    - {{chapter: 1, clue: {CLUE}}}
    - {{chapter: 2, clue: {STAIN}}}
  reveal: 3
"""


def time_of(scene, relation, other="", **said):
    blank = {"summary": "", "quote": "", "when": "", "flashback": False, "gap": "unknown"}
    return blank | {"scene": scene, "relation": relation, "other": other} | said


TIMES = [
    time_of("1:1", "unknown"),
    time_of("1:2", "after", "1:1", quote="Words that the scene does not have."),
    time_of("2:1", "before", "1:1", quote=WINTER.lower(), when="Twenty years before", flashback=True),
    time_of("2:2", "after", "1:2"),
    time_of("3:1", "after", "2:2", quote=SPRING, gap="months"),
]


def read_times(server, times=TIMES):
    """Answers for those of these scenes that a request holds."""

    def answer(request):
        return {"scenes": [each for each in times if f"## Scene {each['scene']}\n" in request.prompt]}

    server.on("SceneTimes", answer, always=True)


class ThreadReader(Proofreader):
    """Finds the ink and no other clue or reveal, and sees where the truth is told."""

    def _read(self, request):
        prose, _, plan = request.texts[-1].partition("# The author's plan")
        prose, due = prose.rpartition("## Chapter")[2], re.findall(r"^(\d+)\. A (?:clue|reveal)[^:]*: (.*)", plan, re.M)
        planned = [{"number": n, "found": words == CLUE, "quote": INK * (words == CLUE)} for n, words in due]
        told = [{"secret": 1, "quote": TOLD, "harm": "told", "confidence": "sure"}] * (TOLD in prose)
        return super()._read(request) | {"planned": planned, "spoiled": told, "learned": []}


def plan_threads(book):
    (book.root / "story/threads.yaml").write_text(THREADS)
    book.ok("sync", "--no-model")
