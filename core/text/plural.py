"""Put counts into words, for messages."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Give a number with its noun, as in "3 chapters"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
