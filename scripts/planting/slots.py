"""The invented people, things, colours, ages and dates that fill a wording's braces."""

import random
from collections.abc import Iterator
from datetime import date
from itertools import product

Slots = dict[str, str]

_MEN = """Abner Alaric Ambrose Amos Anselm Barnaby Basil Caleb Cedric Clement Conrad Cuthbert Cyrus Dunstan Eben Edmund
Elias Enoch Ezra Felix Gideon Godfrey Hector Hiram Horace Hugo Isaac Jabez Jasper Jethro Josiah Lambert Lemuel Lionel
Lucius Magnus Miles Nahum Obadiah Osric Percival Phineas Quentin Reuben Rufus Seth Silas Simeon Titus Wilfred"""
_WOMEN = """Abigail Ada Agatha Althea Augusta Beatrix Bertha Bridget Cecily Clara Constance Cora Delia Dorcas Edith
Elsie Enid Eunice Flora Freda Greta Hester Hilda Honora Ida Imogen Isolde Judith Keziah Lavinia Letitia Lois Mabel
Matilda Maud Mildred Miriam Nora Octavia Phoebe Priscilla Rhoda Rosalind Selina Sybil Tabitha Thirza Ursula Winifred"""
_SURNAME_PARTS = (
    "Ash Brad Cal Dun Farn Gar Hal Kes Lang Mar Nor Pen Rad Sel Thorn Wen",
    "combe wick stow ridge by ham",
)
_CHINESE_PARTS = ("韩 沈 邵 崔 柳 秦 郑 罗 唐 苏", "伯岳 仲衡 文砚 景桓 子樵 元澈 德珩 承弼 季澜 君墨")
_ITEM_PARTS = (
    "Venetian Flemish Persian Moorish Danish Cornish",
    "compass snuffbox spyglass locket flask whistle inkhorn thimble penknife medallion tinderbox hourglass "
    "paperweight corkscrew buckle flute",
)
_PLACE_PARTS = ("Harrowgill Oxmoor Skelder Tarnside Whinfell Yarrowby", "Grange Hall Priory Manor")
_SECRET_PARTS = ("Aldwark Brindle Corvey Drayle Elsham", "Forgery Conspiracy Swindle Bigamy Embezzlement")
_CAUSES = ("Tollgate Arrest", "Granary Seizure", "Weir Shooting", "Bakehouse Raid")
_EFFECTS = ("Bread Riot", "Weavers Rising", "Harbour Mutiny", "Candle Revolt")
_BEASTS = ("mule", "goat", "camel", "llama", "bullock", "reindeer")
_EYES = (("green", "brown"), ("brown", "blue"), ("blue", "brown"), ("grey", "brown"), ("brown", "green"))
_HAIR = (("black", "red"), ("red", "black"), ("blond", "black"), ("brown", "blond"))
_PAINT = (("green", "red"), ("blue", "yellow"), ("black", "white"), ("red", "blue"))
_UNITS = "zero one two three four five six seven eight nine"
_TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty", 6: "sixty", 7: "seventy"}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = "January February March April May June July August September October November December"
_ARRIVALS = (
    "{name} called about the rates.",
    "A neighbour, {name}, looked in.",
    "{name} had come over from the next parish.",
    "Among the bystanders was {name}.",
    "{name} stopped on the way to market.",
    "Just then {name} came by.",
    "{name} lodged across the way.",
)
_GREETINGS = (
    "“A raw day,” said {name}, rubbing {his} hands.",
    "“I can't stay,” {name} said, and {he} did not.",
    "“Any news?” asked {name}. {He} got none.",
    "“Good day to you,” said {name}, in {his} dry way.",
    "“Don't get up,” said {name}. {He} seemed hurried.",
    "“Shocking roads,” said {name}, scraping {his} boots.",
    "“Is anyone in?” asked {name}, raising {his} voice.",
    "“Well, well,” said {name}, and shook {his} head.",
)
_CHINESE_ARRIVALS = ("时有部将{name}，素有胆略。", "帐下一人，乃{name}也。", "{name}自外而入。", "又有{name}前来相投。")
_CHINESE_GREETINGS = ("{name}曰：“某愿往。”", "{name}曰：“愿效微劳。”", "{name}问曰：“何日起兵？”")


class Inventory:
    """Deals the names for one book: none twice, and none that the novel itself uses."""

    def __init__(self, text: str, chinese: bool, dice: random.Random) -> None:
        self._text, self._chinese, self._dice = text, chinese, dice
        self._given = {True: self._unused(_MEN.split()), False: self._unused(_WOMEN.split())}
        self._surnames = self._unused(_joined(_CHINESE_PARTS if chinese else _SURNAME_PARTS, ""))
        makers, things = (part.split() for part in _ITEM_PARTS)
        self._items = (f"{dice.choice(makers)} {thing}" for thing in self._unused(things))
        self._places = self._unused(_joined(_PLACE_PARTS, " "))
        self._secrets = self._unused(_joined(_SECRET_PARTS, " "))
        self._beasts = self._unused(list(_BEASTS))
        self._men_next = dice.random() < 0.5

    def slots(self, wanted: str) -> Slots:
        """Values for one case. Scarce names are spent only if `wanted`, the case's templates, has a slot for them."""
        dice = self._dice
        slots = {"cause": dice.choice(_CAUSES), "effect": dice.choice(_EFFECTS)} | _ages(dice.randrange(41, 58))
        for slot, pairs in (("eyes", _EYES), ("hair", _HAIR), ("paint", _PAINT)):
            slots[slot], slots[f"wrong_{slot}"] = dice.choice(pairs)
        scarce = {"item": self._items, "secret": self._secrets, "place": self._places, "other_place": self._places}
        slots |= {slot: next(names) for slot, names in scarce.items() if f"{{{slot}}}" in wanted}
        if "{beast" in wanted.lower():
            beast = next(self._beasts)
            beasts = beast if beast == "reindeer" else f"{beast}s"
            slots |= {"beast": beast, "beasts": beasts, "Beasts": beasts.title()}
        if "{other}" in wanted:
            slots["other"] = self._person()["name"]
        return slots | (self._person() if "{name}" in wanted else {})

    def introduction(self) -> str:
        """A template in which an invented person arrives and speaks, as any minor character would."""
        if self._chinese:
            return self._dice.choice(_CHINESE_ARRIVALS) + self._dice.choice(_CHINESE_GREETINGS)
        return f"{self._dice.choice(_ARRIVALS)} {self._dice.choice(_GREETINGS)}"

    def _person(self) -> Slots:
        last = next(self._surnames)
        if self._chinese:
            return {"name": last}
        male = self._men_next = not self._men_next
        first = next(self._given[male])
        he, him, his, man, title = (
            ("he", "him", "his", "man", "Mr.") if male else ("she", "her", "her", "woman", "Mrs.")
        )
        names = {"name": f"{first} {last}", "first": first, "last": last, "title": f"{title} {last}"}
        return names | {"he": he, "He": he.title(), "him": him, "his": his, "His": his.title(), "man": man}

    def _unused(self, names: list[str]) -> Iterator[str]:
        return (name for name in self._dice.sample(names, len(names)) if name not in self._text)


def dated(day: date, weekday_slip: int = 0) -> Slots:
    suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    ordinals = _ORDINALS.split()
    ordinals += [*(f"twenty-{unit}" for unit in ordinals[:9]), "thirtieth", "thirty-first"]
    return {
        "weekday": _WEEKDAYS[(day.weekday() + weekday_slip) % 7],
        "day": str(day.day),
        "nth": f"{day.day}{suffix}",
        "ordinal": ordinals[day.day - 1],
        "month": _MONTHS.split()[day.month - 1],
        "year": str(day.year),
    }


def _ages(age: int) -> Slots:
    years = {"age": age, "next_age": age + 1, "younger": age - 17, "older": age + 14}
    words = {slot: _TENS[n // 10] + (f"-{_UNITS.split()[n % 10]}" if n % 10 else "") for slot, n in years.items()}
    return words | {f"{slot}_digits": str(n) for slot, n in years.items()}


def _joined(parts: tuple[str, str], joint: str) -> list[str]:
    return [joint.join(pair) for pair in product(*(part.split() for part in parts))]
