"""Count English verbs by tense, from word lists and the words on either side."""

from collections.abc import Sequence

from core.languages.en.common_verbs import (
    AFTER_VERBS,
    BEFORE_NOUNS,
    BEFORE_PARTICIPLES,
    DEEDS,
    DENSE,
    DOES,
    NOT_VERBS,
    ONE,
    PAST,
    PLAINLY_PAST,
    SEVERAL,
    STATES,
)


def count_verbs(words: Sequence[str]) -> tuple[int, int]:
    """Count verbs in the past and in the present. "Is" and "has" count for half: any narrator may state what is so."""
    plain = sum(map(PLAINLY_PAST.__contains__, words))
    if plain * DENSE >= len(words) and "is" not in words and "says" not in words:
        return sum(map(PAST.__contains__, words)), 0
    past = present = 0
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        if word in PAST or (word[-2:] == "ed" and word[-3:] != "eed" and word not in NOT_VERBS):
            past += word in PLAINLY_PAST or (before not in BEFORE_PARTICIPLES and after != "by")
        elif word in STATES:
            present += 1
        elif word[-1] == "s" and before not in BEFORE_NOUNS and word not in NOT_VERBS:
            guessed = before in ONE or (after in AFTER_VERBS and not word.endswith(("ss", "us", "ings")))
            present += 2 * (word in DOES or word == "does" or guessed)
        elif before in SEVERAL:
            present += 2 * (word in DEEDS and word not in ("put", "set", "shut"))
    return past, present // 2
