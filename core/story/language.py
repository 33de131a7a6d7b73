"""The language that a book is written in."""

import re

from core.text.words import length, unspaced_count

_NAMES = {
    "en": "English",
    "zh": "Chinese",
    "中文": "Chinese",
    "汉语": "Chinese",
    "简体中文": "Chinese",
    "zh-tw": "Traditional Chinese",
    "zh-hant": "Traditional Chinese",
    "ja": "Japanese",
    "日本語": "Japanese",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ko": "Korean",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ru": "Russian",
}


def language_name(given: str) -> str:
    """Return the English name for a language code such as `zh-CN`. Any other name is kept."""
    code = given.strip().lower().replace("_", "-")
    return _NAMES.get(code) or _NAMES.get(code.split("-")[0]) or given.strip().title()


def guess_language(text: str) -> str:
    """Guess Chinese or Japanese from a text's script, or else English. A stray kana does not count."""
    if unspaced_count(text) * 2 <= length(text):
        return "English"
    return "Japanese" if len(re.findall("[\u3040-\u30ff]", text)) * 10 > unspaced_count(text) else "Chinese"


def length_unit(language: str) -> str:
    """Return what lengths in that language are counted in: "words" or "characters"."""
    return "characters" if language_name(language).endswith(("Chinese", "Japanese", "Mandarin")) else "words"
