"""The Chinese words for the values that code compares in facts: colours, and being dead or alive."""

COLOURS = {
    "grey": "灰|花白",
    "blue": "蓝",
    "green": "绿|碧",
    "brown": "棕|褐|栗",
    "black": "黑|乌",
    "blond": "金|黄",
    "red": "红|赤",
    "white": "白",
    "silver": "银",
    "amber": "琥珀",
    "violet": "紫",
}
"""A pattern for each colour, under the name that is stored."""

DEAD = "已?[死亡故逝][了亡]?|去世了?"
ALIVE = "[还复]?活着?|生还|在世|[没未]死"

STOP_WORDS = frozenset("的了")
"""Characters that two statements can share without being about the same thing."""
