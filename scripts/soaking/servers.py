"""The soak's two servers: a sound one, and one that fails at random."""

import random
from collections import Counter

from scripts.benchmarking.driving import Endpoint
from scripts.soaking.plot import PlotModel
from tests.support.faults import FINAL, PASSING
from tests.support.server import Request, Say


class SoundEndpoint(Endpoint):
    def __init__(self, chapters: int) -> None:
        super().__init__()
        self._model = PlotModel(chapters)

    def reply(self, request: Request) -> object:
        return self._model.answer(request)


class FailingEndpoint(SoundEndpoint):
    """Fails the share `failing` of requests, and the next one for certain if `fails_next` is set."""

    def __init__(self, chapters: int, seed: int) -> None:
        super().__init__(chapters)
        self.failing, self.fails_next = 0.0, False
        self.faults: Counter[str] = Counter()
        self._dice = random.Random(f"faults {seed}")

    def answer(self, request: Request) -> object:
        sound = super().answer(request)
        if not self.fails_next and self._dice.random() >= self.failing:
            return sound
        self.fails_next = False
        text, half = sound.text, len(sound.text) // 2
        faults = {
            **PASSING,
            **{name: reply for name, (reply, _) in FINAL.items()},
            "cut at its limit": Say(text[:half], "length"),
            "thoughts before the reply": Say(f"<think>Let me see.</think>\n{text}"),
            "a fence": Say(f"```\n{text}\n```"),
            "silence": None,
        }
        if len(request.prompt) > 10_000:
            faults["a prompt cut by the server"] = Say(text, prompt_tokens=512)
        if request.schema:
            faults |= {"broken JSON": Say(text[:half]), "other JSON": Say('{"answer": 42}')}
        else:
            faults |= {
                "a stream without an end": Say(text[:half], None),
                "a greeting": Say(f"Here is the scene:\n\n{text}"),
            }
        if request.task == "revise":
            # A mend that outgrows its limit is no small one. SAGA rightly drops it, and leaves the finding open.
            del faults["cut at its limit"]
        self.faults[name := self._dice.choice(sorted(faults))] += 1
        return faults[name] or self.hang()
