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
_OPENER = re.compile("[\"“„«「『—―‘']")


def narration(paragraph: str) -> str:
    """The paragraph with each speech blanked between plain double quotes. Every offset stays as it was."""
    parts, done, at = [], 0, 0
    # Looking for the opening marks alone is several times faster than trying the whole pattern everywhere.
    while opener := _OPENER.search(paragraph, at):
        if speech := _SPEECH.match(paragraph, opener.start()):
            size = len(speech[0])
            parts += [paragraph[done : speech.start()], '"'.ljust(size - 1) + '"'[: size - 1]]
            at = done = speech.end()
        else:
            at = opener.end()
    return "".join([*parts, paragraph[done:]])
