"""Tell what the narrator says from what characters say."""

import re

# A speech that runs on into the next paragraph has no closing mark. A single quote may be an apostrophe.
# After a dash that opens a paragraph, nothing marks where the speech ends.
_SPEECH = re.compile(
    r"""
      "[^"]*(?:"|$) | “[^”]*(?:”|$) | „[^“”]*(?:[“”]|$) | «[^»]*(?:»|$) | 「[^」]*(?:」|$) | 『[^』]*(?:』|$)
    | ^[—―].*
    | ‘.*?(?:(?<![\w\s])’(?![a-z])|’(?!\w)(?![^‘]{0,600}?[^\w\s]’)|$)
    | (?<![\w.,!?])'(?!(?:tis|twas|em|til)\b)(?=[^\W\d]).*?(?:(?<![\w\s])'(?![a-z])|'(?!\w)(?!.{0,600}?[^\w\s]')|$)
    """,
    re.VERBOSE | re.DOTALL,
)


def narration(paragraph: str) -> str:
    """The paragraph with each speech blanked between plain double quotes. Every offset stays as it was."""
    return _SPEECH.sub(lambda speech: '"'.ljust(len(speech[0]) - 1) + '"'[: len(speech[0]) - 1], paragraph)
