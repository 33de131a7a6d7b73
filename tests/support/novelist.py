"""Replies that are sound, and that depend on the request alone."""

import random
import re
import zlib

CAST = ("Mara Voss", "Tom Hale", "Ilse Brandt", "Peter Quill", "Anna Roe", "Karl Dunn", "Lena Moor", "Ben Ash")
_WORDS = re.findall(
    r"\w+",
    "salt rope tide lantern gull harbour stone wind ledger coal mist plank oar net bell ash rain tar kelp slate "
    "beam hinge cask flint moss reef spray chain wick sail keel dune frost smoke brine crate pier shale wax",
)
_CHARACTERS = "山水风雨云月江湖灯船门窗桥路花草石火雪夜声光影林海城楼钟茶酒书剑马"


def filler(size, seed=0):
    """Exactly `size` words that name nobody and state nothing, in paragraphs of forty."""
    dice = random.Random(str(seed))
    words = [dice.choice(_WORDS) for _ in range(size)]
    sentences = [" ".join(["The", *words[start + 1 : start + 10]]) + "." for start in range(0, size, 10)]
    return "\n\n".join(" ".join(sentences[start : start + 4]) for start in range(0, len(sentences), 4))


def scene(*paragraphs, size=60, seed=0):
    """These paragraphs, after enough filler to make `size` words."""
    return "\n\n".join([filler(size - len(" ".join(paragraphs).split()), (seed, paragraphs)), *paragraphs]).strip()


def answer(request):
    if request.schema:
        dice = random.Random(request.texts[-1])
        return _value(request.schema, request.schema.get("$defs", {}), "", 0, dice)
    if request.task == "revise":
        return "Nobody came to the door, and the kettle stayed cold."
    sizes = re.findall(r"about (\d+) (words|characters)", request.prompt)
    size, unit = sizes[-1] if sizes else (20, "words")
    seed = (request.task, request.place)
    if unit == "words":
        return filler(int(size), seed)
    dice = random.Random(str(seed))
    return (
        "".join(dice.choice(_CHARACTERS) + "。" * (index % 10 == 9) for index in range(int(size))).rstrip("。") + "。"
    )


def embed(text):
    """A bag of words, in which "ship" and "vessel" are one."""
    vector = [0.0] * 256
    for word in re.findall(r"\w+", text.lower().replace("vessel", "ship")):
        vector[zlib.crc32(word.encode()) % 256] += word not in _WORDS and len(word) > 3
    return vector


def _bound(schema, keyword, wording, otherwise):
    """For a server that takes no bounds, they are in the description."""
    said = re.search(wording, schema.get("description", ""))
    return int(said[1]) if said else schema.get(keyword, otherwise)


def _value(schema, definitions, name, index, dice):
    schema = definitions[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {key: _value(part, definitions, key, index, dice) for key, part in schema["properties"].items()}
    if schema["type"] == "array":
        least = _bound(schema, "minItems", r"At least (\d+) items", 0)
        return [_value(schema["items"], definitions, name, place, dice) for place in range(least)]
    if schema["type"] == "string":
        most = _bound(schema, "maxLength", r"At most (\d+) characters", 100)
        return CAST[index] if name == "name" else filler(10, dice.random())[: most - 1]
    return {"boolean": False, "integer": 1}[schema["type"]]
