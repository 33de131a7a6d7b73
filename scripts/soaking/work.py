"""What both authors do to their book, and what must come of it."""

from collections import Counter
from typing import Any, NamedTuple

import orjson

from scripts.benchmarking import replies
from scripts.soaking import plot
from scripts.soaking.authors import Author

FEWEST_CHAPTERS = 8
_RETCON = f"The comb is an {plot.NEW_COMB}."
_REPORTS = {
    "canon": ("canon", "facts"),
    "proposals": ("review", "--status", "all"),
    "findings": ("check",),
    "what was read": ("status",),
}


class Outcome(NamedTuple):
    """`state` has the files and reports that must be the same in both books. `counts` says what happened on the way."""

    state: dict[str, Any]
    counts: dict[str, int]


def work(author: Author, chapters: int) -> Outcome:
    """Write a book in four stretches, with edits, two chapters by hand and a retcon between them."""
    quarter, half, root = chapters // 4, chapters // 2, author.saga.root
    _write(author, quarter)
    _edit(author, {1, quarter - 1})
    _write(author, half)
    by_hand = (half + 1, half + 2)
    for number in by_hand:
        scenes = ("\n\n".join(plot.scene(number, place + 1)) for place in range(replies.SCENES))
        text = "\n\n* * *\n\n".join(scenes)
        (root / f"chapters/chapter_{number:03}.md").write_text(f"# By hand {number}\n\n{text}\n")
    sheets = root / "story/characters.yaml"
    sheets.write_text(sheets.read_text().replace("description: ", f"description: She has an {plot.OLD_COMB}. ", 1))
    author.finish("sync", ["sync", "--no-model"])
    unread = _readings(author.report("status"))["no"]
    author.finish("check --deep", ["check", "--deep"])
    state = {"what check --deep read": author.report("status"), "what check --deep found": author.report("check")}
    state["the retcon's preview"] = preview = _retcon(author)
    _write(author, (by_hand[-1] + chapters) // 2)
    _edit(author, {half - 1, half, half + 1})
    author.finish("write", ["write"])
    author.report("verify")

    files = sorted(file for folder in ("chapters", "story") for file in (root / folder).glob("[!.]*"))
    state |= {file.name: file.read_text() for file in files}
    state |= {name: author.report(*command) for name, command in _REPORTS.items()}
    state["lore"] = _without_ids(author.report("lore", "list"))
    prose = [state[file.name] for file in files if file.parent.name == "chapters"]
    found = [each for each in state["findings"] if each["check_type"] == "continuity" and each["severity"] == "error"]
    slips = [each["evidence"][0] for each in found if plot.RINGS in each["evidence"][0]]
    slips_by_hand = sum(plot.rung(number - 1) in slips for number in by_hand)
    counts = {
        "chapters read": chapters - _readings(state["what was read"])["no"],
        "slips mended in drafts": sum(text.count(plot.MENDED) for text in prose),
        "slips left open in drafts": len(slips) - slips_by_hand,
        "chapters read by check --deep": unread - _readings(state["what check --deep read"])["no"],
        "slips found by check --deep": slips_by_hand,
        "requests of sweeps": sum(each.task == "Sweep" for each in author.saga.endpoint.heard),
        "findings of sweeps": len(found) - len(slips),
        "changes of the retcon": len(preview["changes"]),
        "further chapters that the retcon changed": max(0, sum(plot.NEW_COMB in text for text in prose) - 1),
        "facts": len(state["canon"]),
    }
    return Outcome(state, counts)


def _write(author: Author, last: int) -> None:
    """Write up to chapter `last`. Giving a count again would write too many, so a stopped run is resumed."""
    while left := last - _readings(author.report("status")).total():
        author.finish("write", ["write", "--count", left], again=["resume"])


def _edit(author: Author, numbers: set[int]) -> None:
    """Wall up a gate that the next chapter walks through, and add a fact."""
    for number in numbers:
        file = author.saga.root / f"chapters/chapter_{number:03}.md"
        new = f"{plot.walled_gate(number)} Tom Hale pocketed the rusty bolt."
        file.write_text(file.read_text().replace(plot.open_gate(number), new))
    author.finish("sync", ["sync"])


def _retcon(author: Author) -> dict[str, Any]:
    """Propose the retcon and apply it. Returns the preview."""
    author.report("lore", "add", "The comb", "--content", f"It is an {plot.OLD_COMB}.")
    preview = orjson.loads(author.finish("retcon", ["retcon", _RETCON, "--json"]).out)
    ending = author.finish("retcon --apply", ["retcon", "--apply"], done="No retcon is proposed")
    if "`saga sync` goes on with it" in " ".join(ending.errors.split()):
        author.finish("sync", ["sync"])
    return preview | {"id": None, "changes": _without_ids(preview["changes"])}


def _without_ids(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A lore entry's id is random, and so is that of a change to it."""
    return [row | {"id": None} for row in rows]


def _readings(status: dict[str, Any]) -> Counter[str]:
    return Counter(each["read"] for each in status["chapters"] if each["version"] is not None)
