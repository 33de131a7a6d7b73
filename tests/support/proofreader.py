"""A scripted reader of continuity, who knows a few conflicts and reports one only if a request shows both sides."""

import re
from difflib import SequenceMatcher

TASKS = ("Conflicts", "StoryChanges", "Sweep", "SettledConflicts", "StalePlans", "Mends")
_TEST_SLIPS = {
    "her elder brother, who had shared the nursery": "Odile Marsh had been an only child",
    "she saddled the mare, who stood in the stall": "she sold the mare to a dealer",
    "the sun poured through the window": "one door and no window",
    "nobody had yet told him a word about the bank": "she told Corin, the hired man",
    "从小一块儿长大的亲哥哥": "苏棠是家里的独生女",
    "她给那匹母马备上鞍": "她把那匹母马卖给了外乡的马贩子",
    "阳光从窗户照进来": "一扇门，没有窗",
    "银行的事还没有人跟他提过一个字": "当晚她告诉长工老何",
}


def conflict(quote, earlier_quote, reason="They cannot both be true.", confidence="sure"):
    return {"quote": quote, "earlier_quote": earlier_quote, "reason": reason, "confidence": confidence}


def is_test(request):
    """Whether it is the built-in passage."""
    return request.task == "Conflicts" and any(words in request.prompt for words in _TEST_SLIPS)


def readings(server):
    return [request for request in server.seen("Conflicts") if not is_test(request)]


class Proofreader:
    """Its tables may be changed at any time.

    `conflicts` has pairs of sentences that cannot both stand. `needs` maps a sentence to one that must come before it.
    `settles` maps a sentence to the flagged one that it explains. `stale` maps words of the plan to the sentence that
    overtakes them and their replacement. `mends` maps wrong words to right ones.
    """

    def __init__(self, server, *conflicts, passes_test=True):
        self.conflicts, self.passes_test, self.confidence = list(conflicts), passes_test, "sure"
        self.needs, self.settles, self.stale, self.mends = {}, {}, {}, {}
        answers = (self._read, self._changes, self._sweep, self._settled, self._stale, self._mends)
        for task, answer in zip(TASKS, answers, strict=True):
            server.on(task, answer, always=True)
        server.on("revise", self._revise, always=True)

    def _pairs(self):
        return [*self.conflicts, *((other, one) for one, other in self.conflicts)]

    def _read(self, request):
        if is_test(request):
            found = [conflict(*pair) for pair in _TEST_SLIPS.items() if pair[0] in request.prompt]
            return {"conflicts": found if self.passes_test else []}
        shown = _user(request).partition("# Your task")[0]
        shown, _, notes = shown.partition("# More of the author's notes")
        start = shown.rindex("## Chapter")
        return {
            "conflicts": [
                conflict(here, there, f"“{here}” is at odds with “{there}”", self.confidence)
                for here, there in self._pairs()
                if here in shown[start:] and there in notes + shown[: shown.rindex(here)]
            ]
        }

    def _changes(self, request):
        """A letter or two is a typo."""
        changes = []
        for number, (before, after) in enumerate(_passages(request), 1):
            codes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
            if sum(max(b - a, d - c) for tag, a, b, c, d in codes if tag != "equal") > 2:
                changes.append({"passage": number, "change": f"It now says: {after[-60:]}"})
        return {"changes": changes}

    def _sweep(self, request):
        book, _, changed = _user(request).partition("# The changed passages")
        found = []
        for number, (before, after) in enumerate(_passages(request), 1):
            pairs = [(other, new) for other, new in self._pairs() if new in after and new not in before]
            pairs += [(other, old) for other, old in self.needs.items() if old in before and old not in after]
            found += [(number, *pair) for pair in pairs if pair[0] in book]
        if "It was moved." in changed:
            pairs = ((other, first) for other, first in self.needs.items() if other in book and first in book)
            found += [(1, other, first) for other, first in pairs if book.index(other) < book.index(first)]
        reason = "It no longer holds."
        return {
            "paragraphs": [
                {"change": n, "quote": quote, "changed_quote": cause, "reason": reason, "confidence": self.confidence}
                for n, quote, cause in found
            ]
        }

    def _settled(self, request):
        changed, _, listed = _user(request).partition("# The open conflicts")
        settled = []
        for number, here, there in re.findall(r"^(\d+)\. .*\n +One side: (.*)\n +The other: (.*)", listed, re.M):
            known = (*self._pairs(), *self.needs.items())
            if not any(one.rstrip(".") in here and other.rstrip(".") in there for one, other in known):
                settled.append({"number": int(number), "quote": ""})
            explaining = (new for new, flagged in self.settles.items() if new in changed and flagged in here)
            settled += [{"number": int(number), "quote": new} for new in explaining]
        return {"settled": settled}

    def _stale(self, request):
        changed, _, plan = _user(request).partition("# The plan")
        return {
            "stale": [
                {"number": int(n), "quote": old, "replacement": new, "changed_quote": cause, "reason": "It is not so."}
                for n, text in re.findall(r"^(\d+)\. (.*)", plan, re.M)
                for old, (cause, new) in self.stale.items()
                if old in text and cause in changed
            ]
        }

    def _mends(self, request):
        asked = re.findall(r"The paragraph to rewrite:\n(.*?)(?:\n\n|$)", _user(request), re.S)
        return {"paragraphs": [{"number": n, "text": self._mended(text)} for n, text in enumerate(asked, 1)]}

    def _revise(self, request):
        text = request.prompt.rpartition("## The passage\n")[2].partition("## Your task")[0].strip()
        return new if (new := self._mended(text)) != text else None

    def _mended(self, text):
        return next((text.replace(old, new) for old, new in self.mends.items() if old in text), text)


def _user(request):
    return request.body["messages"][-1]["content"]


def _passages(request):
    """Each as its text before and after. Both are empty for one that was moved."""
    blocks = re.split(r"^## Passage \d+, .*$", _user(request), flags=re.M)[1:]
    sides = (re.search(r"^Before:\n(.*?)\n\nAfter:\n(.*?)(?:\n\n# |\Z)", each, re.S | re.M) for each in blocks)
    return [(found[1].strip(), found[2].strip()) if found else ("", "") for found in sides]
