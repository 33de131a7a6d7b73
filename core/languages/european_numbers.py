"""Read the number that a heading spells in a European language other than English, as in "Zweites Kapitel"."""

import re
import unicodedata
from functools import cache

from core.languages.headings import OTHER_CHAPTER_WORDS, OTHER_PART_WORDS

_COUNTED = (*range(1, 20), *range(20, 101, 10))
# For each of those numbers, the stems of its cardinal and its ordinal, without accents.
_STEMS = (
    # French
    "un/premier deux/second trois quatr cinq/cinqu six sept huit neuf/neuv dix onz douz treiz quatorz quinz seiz "
    "dix-sept dix-huit dix-neuf vingt trent quarant cinquant soixant septant quatre-vingt/huitant nonant cent",
    # Spanish
    "un/primer dos/segund tres/tercer cuatr/cuart cinc/quint seis/sext siet/septim och/octav nuev/noven diez/decim "
    "onc/undecim doc/duodecim trec catorc quinc dieciseis diecisiete dieciocho diecinueve veint/vigesim "
    "treint/trigesim cuarent cincuent sesent setent ochent novent cien/cient",
    # Portuguese
    "um/primeir dois/segund tres/terceir quatr/quart cinc/quint seis/sext set/setim oit/oitav nov/non dez/decim onz "
    "doz trez catorz/quatorz quinz dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove vint/vigesim "
    "trint/trigesim quarent cinquent sessent setent oitent novent cem",
    # Italian
    "un/prim du/second tre/terz quattr/quart cinqu/quint sei/sest sett/settim ott/ottav nov/non dieci/decim undic "
    "dodic tredic quattordic quindic sedic diciassett diciott diciannov vent trent quarant cinquant sessant settant "
    "ottant novant cent",
    # German
    "ein/erst zwei drei/dritt vier funf/fuenf sechs sieben/siebt acht neun zehn elf zwolf/zwoelf dreizehn vierzehn "
    "funfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig "
    "hundert/einhundert",
    # Dutch
    "een/eerst twee drie/derd vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien "
    "zeventien achttien negentien twintig dertig veertig vijftig zestig zeventig tachtig negentig honderd",
    # Russian
    "один/перв два/втор три/трет четыре/четверт пят шест сем/седьм восем/восьм девят десят одиннадцат двенадцат "
    "тринадцат четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат тридцат сорок/сороков "
    "пятьдесят/пятидесят шестьдесят/шестидесят семьдесят/семидесят восемьдесят/восьмидесят девяност сто/сот",
    # Polish
    "pierwsz drug trzec czwart piat szost siodm osm dziewiat dziesiat jedenast dwunast trzynast czternast pietnast "
    "szesnast siedemnast osiemnast dziewietnast dwudziest trzydziest czterdziest piecdziesiat szescdziesiat "
    "siedemdziesiat osiemdziesiat dziewiecdziesiat setn",
)
_VALUES = {
    stem: number
    for language in _STEMS
    for number, stems in zip(_COUNTED, language.split(), strict=True)
    for stem in stems.split("/")
}
_ENDING = "ieme|[aeio]?esim[oa]|(?:st|t|d)?e[rs]?|ia|[aiosy]|ая|ыи|ои|ии|ья|ь"
_JOINT = "[- ]?(?:(?:et|y|e|und|en)[- ]?)?"
_WORD = f"(?:{OTHER_CHAPTER_WORDS}|{OTHER_PART_WORDS})"
_WORDS = r"[^\W\d]+(?:[- ][^\W\d]+){0,3}"
_WORD_FIRST = re.compile(rf"(?P<word>{_WORD}) (?P<number>{_WORDS})", re.I)
_NO_ARTICLE = r"(?!(?:u[nm][aeo]?|eine?|een) )"
_WORD_LAST = re.compile(
    rf"{_NO_ARTICLE}(?P<number>\d{{1,3}}\.|[^\W\d]+(?:[- ][^\W\d]+)?) (?P<word>{_WORD})(?![\w'’])", re.I
)


def numbers_to_digits(heading: str) -> str:
    """Rewrite such a heading as "Chapitre 2" or "Kapitel 2", with what follows it. Return any other text as it is."""
    if match := _WORD_FIRST.match(heading):
        for word in reversed(list(re.finditer(r"\w+", match["number"]))):
            if number := _value(match["number"][: word.end()]):
                return f"{match['word']} {number}{heading[match.start('number') + word.end() :]}"
    elif (match := _WORD_LAST.match(heading)) and not heading[0].islower() and (number := _value(match["number"])):
        return f"{match['word']} {number}{heading[match.end() :]}"
    return heading


def _value(words: str) -> int:
    """The sum of the stems that the words are made of, or 0 if they are no number."""
    if words[0].isdecimal():
        return int(words[:-1])
    plain = "".join(c for c in unicodedata.normalize("NFD", words.casefold()) if not unicodedata.combining(c))
    total = 0
    while plain and (match := _leading_stem().match(plain)):
        if total % 10 and _VALUES[match[1]] % 10:
            return 0
        total, plain = total + _VALUES[match[1]], plain[match.end() :]
    return 0 if plain else total


@cache
def _leading_stem() -> re.Pattern[str]:
    stems = "|".join(sorted(_VALUES, key=len, reverse=True))
    return re.compile(rf"({stems})(?:{_ENDING})??(?:$|{_JOINT}(?=(?:{stems})))")
