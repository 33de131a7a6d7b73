"""How a scene card gives its day and its time of day in English."""

DAY = r"\bday (?P<day>{number})"

PARTS_OF_DAY = ("dawn|daybreak|sunrise", "morning", "noon|midday", "afternoon", "dusk|sunset|twilight|evening")
"""A pattern for each part, in order. Night is at either end of a day, and so is not here."""
