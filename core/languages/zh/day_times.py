"""How a scene card gives its day and its time of day in Chinese."""

DAY = "第(?P<han>{number})[天日]"

PARTS_OF_DAY = ("黎明|拂晓", "早|晨|上午", "中午|正午", "下午", "傍晚|黄昏")
"""A pattern for each part, in the order of the English list."""
