"""Tell the language of a paragraph's narration, as far as its script and its small words show it."""

import re
from collections.abc import Sequence

from core.continuity.checks.prose.paragraph_stats import ParagraphStats, words_of
from core.languages.function_words import FUNCTION_WORDS
from core.story.language import language_name
from core.text.lazy_pattern import LazyPattern
from core.text.paragraphs import sentence_spans
from core.text.words import unspaced_count

_SCRIPTS = {
    "Cyrillic": ("Russian Ukrainian Bulgarian Serbian Belarusian Macedonian Kazakh Mongolian", "\u0400", "\u04ff"),
    "Greek": ("Greek", "\u0370", "\u03ff"),
    "Hebrew": ("Hebrew Yiddish", "\u0590", "\u05ff"),
    "Arabic": ("Arabic Persian Farsi Urdu", "\u0600", "\u06ff"),
    "Devanagari": ("Hindi Marathi Nepali", "\u0900", "\u097f"),
    "Thai": ("Thai", "\u0e00", "\u0e7f"),
    "Korean": ("Korean", "\uac00", "\ud7af"),
}
_UNSPACED = ("Chinese", "Japanese")
_KANA = re.compile("[\u3040-\u30ff]")
_LATIN = re.compile("[A-Za-z]{2}")
_BEYOND_LATIN = LazyPattern("[^\x00-\u036f\u1e00-\u2bff]")
_KNOWN = (*FUNCTION_WORDS, *_UNSPACED, *(name for names, _, _ in _SCRIPTS.values() for name in names.split()))
_WORDS = 6
_CHARACTERS = 8
_ALL_HAN = 30
"""Japanese seldom runs to so many characters without kana."""


def book_language(given: str) -> str:
    """Pick the plain name out of one such as "British English" or "Traditional Chinese"."""
    name = language_name(given)
    if any(word in name for word in ("Mandarin", "Cantonese", "中文", "汉语", "漢語")):
        return "Chinese"
    return next((known for known in _KNOWN if known in name), name)


def foreign_language(passage: ParagraphStats, language: str) -> tuple[str, str] | None:
    """Return the other language that the narration is in, if any, and a sentence in it."""
    text = passage.narrated
    if language in FUNCTION_WORDS and (text.isascii() or not _BEYOND_LATIN.search(text)):
        plainly_english = language == "English" and " the " in text and (" and " in text or " of " in text)
        other = None if plainly_english else _by_words(words_of(text), language)
        return (other, passage.quote()) if other else None
    if language in _UNSPACED and not _LATIN.search(text):
        other = _by_script(text, language)
        return (other, passage.quote()) if other else None
    for start, end in [*sentence_spans(passage.text), (0, len(text))]:
        sentence = text[start:end]
        if other := _by_script(sentence, language) or _by_words(words_of(sentence), language):
            return other, passage.text[start:end]
    return None


def _by_script(text: str, language: str) -> str | None:
    unspaced = unspaced_count(text)
    if unspaced >= _CHARACTERS and unspaced * 2 > sum(map(str.isalpha, text)):
        kana = len(_KANA.findall(text))
        if language == "Japanese":
            return "Chinese" if not kana and unspaced >= _ALL_HAN else None
        found = "Japanese" if kana * 4 > unspaced else "Chinese"
        return found if found != language and language.isascii() else None
    if language not in _KNOWN or text.isascii():
        return None
    letters = sum(map(str.isalpha, text))
    for script, (languages, low, high) in _SCRIPTS.items():
        if language not in languages and sum(low <= letter <= high for letter in text) > max(letters / 2, 20):
            return f"the {script} script"
    return None


def _by_words(words: Sequence[str], language: str) -> str | None:
    own = FUNCTION_WORDS.get(language, frozenset())
    if len(words) < _WORDS or (hits := sum(map(own.__contains__, words))) * 4 > len(words):
        return None
    if language not in _KNOWN:
        # Its own small words are unknown, and any of them may look foreign.
        english = FUNCTION_WORDS["English"].intersection(words)
        return "English" if "the" in english and len(english) >= 4 else None
    other = max(FUNCTION_WORDS, key=lambda name: sum(map(FUNCTION_WORDS[name].__contains__, words)))
    telling = [word for word in words if word in FUNCTION_WORDS[other] and word not in own]
    if own:
        sure = len(set(telling)) >= 3 and len(telling) > max(1.5 * hits, len(words) / 5)
    else:
        sure = bool(telling) and sum(word.isascii() for word in words) >= max(_WORDS, 0.75 * len(words))
    return other if sure else None
