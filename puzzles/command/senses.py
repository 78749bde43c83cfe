"""What a spelling can mean, and the small words that every lexicon has."""

import unicodedata
from typing import Literal, NamedTuple

NOMINATIVE, GENITIVE, DATIVE, ACCUSATIVE, INSTRUMENTAL, PREPOSITIONAL = CASES = (
    "nominative",
    "genitive",
    "dative",
    "accusative",
    "instrumental",
    "prepositional",
)
MASCULINE, FEMININE, NEUTER = GENDERS = ("masculine", "feminine", "neuter")

HE, SHE, THEY = "он", "она", "они"
"""The pronouns that can stand for a noun. Оно is он in every case that a command uses."""

Part = Literal[
    "verb", "directive", "noun", "pronoun", "adjective", "numeral", "adverb", "preposition"
]


class Sense(NamedTuple):
    """One reading of a spelling. A gender or animacy of None goes with any."""

    part: Part
    base: str
    case: str = ""
    plural: bool = False
    gender: str | None = None
    animate: bool | None = None

    @property
    def pronoun(self) -> str:
        return THEY if self.plural else SHE if self.gender == FEMININE else HE


PREPOSITIONS = """
без безо, в во, вдоль, возле, вокруг, для, до, за, из изо, из-за из_за, из-под из_под из-подо,
к ко, между, мимо, на, над надо, о об обо, около, от ото, перед передо, по, под подо, посредством,
при, при_помощи, про, рядом_с рядом_со, с со, с_помощью, сквозь, у, через
"""
PREPOSITION_BASES = {
    spelling.replace("_", " "): variants.split()[0].replace("_", " ")
    for variants in PREPOSITIONS.split(",")
    for spelling in variants.split()
}

PRONOUNS = {
    HE: ("", "его него", "ему нему", "его него", "им ним", "нем"),
    SHE: ("", "ее нее", "ей ней", "ее нее", "ей ею ней нею", "ней"),
    THEY: ("", "их них", "им ним", "их них", "ими ними", "них"),
}
"""By case. The forms in н- come only after a preposition."""

NUMERALS = dict(
    zip(
        [*range(1, 20), *range(20, 100, 10), *range(100, 1000, 100)],
        """один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать
        тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать
        двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто сто двести
        триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот""".split(),  # noqa: SIM905
        strict=True,
    )
)

DIRECTIONS = frozenset(
    """вверх наверх вниз налево влево направо вправо вперед назад внутрь наружу север юг запад
    восток северо-запад северо-восток юго-запад юго-восток""".split()  # noqa: SIM905
)
"""A directive that has one of these among its words is a direction."""

COMMA, AND, STOP = 1, 2, 3
LINKS = {",": COMMA, "и": AND, **dict.fromkeys((*".;!?…", "затем", "потом", "а"), STOP)}
"""What can stand between objects or commands. Of several in a row, the strongest counts."""

# Ё, a stress mark, a soft hyphen, and the typographer's hyphens.
_PLAIN = str.maketrans({"ё": "е", "\u0301": None, "\xad": None, "\u2010": "-", "\u2011": "-"})


def fold(text: str) -> str:
    """The spelling under which a word is looked up and written in answers."""
    return " ".join(unicodedata.normalize("NFC", text).lower().translate(_PLAIN).split())


def governing(count: int) -> int:
    """1, 2, 3, 4 or 5: the numeral that takes the same form of a noun as this number does."""
    return count % 10 if 1 <= count % 10 <= 4 and count % 100 // 10 != 1 else 5
