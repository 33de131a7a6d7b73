"""Values of the real types for trying a scene's prompts, which a run first uses after it has paid for planning."""

from core.story.findings import CONTINUITY, Finding
from core.story.habits import Habits
from core.story.plan import SceneCard
from core.story.position import Location

_TEXT = "The ferry was late. Nobody on the quay spoke of it.\n\nShe counted the lamps again."
_LINES = ("She rows out.", "The oar breaks.", "She swims back.")
_CARD = SceneCard(
    id="s1",
    viewpoint="Mara Voss",
    characters=("Mara Voss", "Tom Hale"),
    location="The quay",
    time="Dusk",
    conflict=_LINES[0],
    turning_point=_LINES[1],
    beats=_LINES,
    clues=_LINES,
    reveals=_LINES,
    target_length=900,
)
_FINDING = Finding(
    id="f1", check_type=CONTINUITY, severity="error", location=Location(2, 2, 1), message=_LINES[0], evidence=_LINES[1:]
)

SCENE_SAMPLES: dict[str, object] = {
    **dict.fromkeys(("context", "text", "before", "after"), _TEXT),
    **dict.fromkeys(("held", "revealed", "planted", "keep"), _LINES),
    **dict.fromkeys(("size", "length", "target", "wanted"), 900),
    **dict.fromkeys(("ends_book", "whole", "directed"), False),
    "language": "English",
    "unit": "words",
    "chapter": 2,
    "scene": 2,
    "scenes": 3,
    "card": _CARD,
    "habits": Habits(_LINES, _LINES, _LINES),
    "findings": [_FINDING],
}
