"""Story time runs forwards, and what the text says of dates, ages and whereabouts agrees."""

from collections.abc import Iterator

from core.checks.reading import Reading
from core.checks.time.ages import ages
from core.checks.time.cards import cards_backwards
from core.checks.time.causes import effects_first
from core.checks.time.days import counted_days, days_backwards
from core.checks.time.lines import Lines
from core.checks.time.marks import marks
from core.checks.time.order import dates_backwards
from core.checks.time.places import two_places
from core.checks.time.weekdays import against_each_other, against_the_calendar
from core.story.findings import Finding


def check(reading: Reading) -> Iterator[Finding]:
    if not reading.chapters:
        return
    lines, last = Lines(reading), reading.chapters[-1].number
    dated, counted = list(marks(lines)), counted_days(lines)
    clashes = [
        *against_the_calendar(dated),
        *dates_backwards(dated, lines, last),
        *against_each_other(dated, lines),
        *days_backwards(counted, last),
        *ages(reading, dated, lines),
        *effects_first(reading, lines),
        *two_places(reading, dated, lines),
    ]
    scenes = {clash.place[:2] for clash in clashes}
    clashes += [clash for clash in cards_backwards(reading, counted) if clash.place[:2] not in scenes]
    # One misplaced event can break several rules at once.
    places = set()
    for place, message, quotes, sure, in_prose in sorted(clashes, key=lambda clash: not clash.sure):
        if place not in places:
            places.add(place)
            finding = reading.finding("timeline", "error" if sure else "warning", place, message, *quotes)
            yield finding.model_copy(update={"in_prose": in_prose})
