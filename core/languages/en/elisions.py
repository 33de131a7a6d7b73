"""English words that begin with an apostrophe, which a typesetter must not take for the start of a quotation."""

import re

ELISION = re.compile(
    r"(?:em|tis|twas|twere|twill|twould|tisn|twasn|tain|til|bout|nuff|neath|tween|twixt|gainst|cept|scuse|fraid|spose"
    r"|ere|im|ello|ullo|appen|ome|ouse|orse|cos)\b|n(?='|\s)|er?(?= )|cause(?= (?:I|you|he|she|it|we|they|the|of)\b)",
    re.IGNORECASE,
)
"""Matches after the apostrophe. Other words are known by their small letter, and by no mark closing them."""
