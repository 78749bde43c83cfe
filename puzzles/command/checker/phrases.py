"""The checker's own rules of agreement: which words make a phrase, and in which case."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from puzzles.command.checker.words import AND, COMMA, NONE, Word, counts_like
from puzzles.command.senses import ACCUSATIVE, FEMININE, GENITIVE, NOMINATIVE, Part, Sense, fold

MOST_IN_A_ROW = 6
THEY = "они"


class Phrase(NamedTuple):
    end: int
    preposition: str
    thing: str | None
    """As in an answer. None for a pronoun."""
    senses: set[tuple[str, str]]
    """Each case that it can be in, with the pronoun that it then is or that can stand for it."""


class _Form(NamedTuple):
    end: int
    thing: str | None
    case: str
    pronoun: str


def run_ends(words: Sequence[Word], start: int, part: Part, joints: Sequence[int]) -> list[int]:
    """Where a run of one part of speech may end. It may be empty."""
    end = start
    while end - start < MOST_IN_A_ROW and words[end].of(part):
        if end > start and words[end].joint not in joints:
            break
        end += 1
    return list(range(start, end + 1))


def phrases_at(words: Sequence[Word], start: int) -> list[Phrase]:
    starts = [(start, "")]
    if words[start + 1].joint == NONE:
        starts += [(start + 1, base) for base in words[start].bases("preposition")]
    found: dict[tuple[int, str, str | None], set[tuple[str, str]]] = {}
    for at, preposition in starts:
        forms = list(_things(words, at))
        if preposition or not fold(words[at].typed).startswith("н"):  # к нему, but ему
            forms += [_Form(at + 1, None, it.case, it.base) for it in words[at].of("pronoun")]
        for end, thing, case, pronoun in forms:
            found.setdefault((end, preposition, thing), set()).add((case, pronoun))
    return [Phrase(*key, senses) for key, senses in found.items()]


def _things(words: Sequence[Word], start: int) -> Iterator[_Form]:
    for first, numeral in _numbers(words, start):
        if first > start and words[first].joint != NONE:
            continue
        for at in run_ends(words, first, "adjective", (NONE, COMMA, AND)):
            if not words[at].of("noun") or (at > first and words[at].joint != NONE):
                continue
            ends = run_ends(words, at + 1, "adjective", (NONE,))
            for end in ends if words[at + 1].joint == NONE else ends[:1]:
                adjectives = [*words[first:at], *words[at + 1 : end]]
                for noun in words[at].of("noun"):
                    yield from _agreeing(noun, adjectives, numeral, end)


def _numbers(words: Sequence[Word], start: int) -> Iterator[tuple[int, Sense | None]]:
    """No number, and each sense of each that starts here: hundreds, tens and units in one case."""
    yield start, None
    for first in words[start].of("numeral"):
        total, end, senses = int(first.base), start + 1, [first]
        while senses:
            yield from ((end, sense._replace(base=str(total))) for sense in senses)
            last = int(senses[0].base)
            if words[end].joint != NONE or words[end - 1].typed.isdigit() or last < 20:
                break
            senses = [
                sense
                for sense in words[end].of("numeral")
                if sense.case == first.case and len(sense.base) < len(str(last))
            ]
            total, end = total + int(senses[0].base if senses else 0), end + 1


def _agreeing(
    noun: Sense, adjectives: list[Word], numeral: Sense | None, end: int
) -> Iterator[_Form]:
    several = noun.plural or (numeral is not None and numeral.base != "1")
    pronoun = THEY if several else "она" if noun.gender == FEMININE else "он"
    count = f"*{numeral.base}" if numeral else ""
    for case, plural in _adjective_forms(noun, numeral):
        choices = [
            {it.base for it in word.of("adjective") if _matches(it, case, plural, noun)}
            for word in adjectives
        ]
        for bases in product(*choices):
            listed = f"[{','.join(sorted(set(bases)))}]" if bases else ""
            yield _Form(end, noun.base + listed + count, (numeral or noun).case, pronoun)


def _adjective_forms(noun: Sense, numeral: Sense | None) -> list[tuple[str, bool]]:
    """Each case and number that its adjectives may have. None if the numeral does not take it."""
    own = [(noun.case, noun.plural)]
    if numeral is None:
        return own
    number = int(numeral.base)
    if (like := counts_like(number)) == 1:  # одну монету
        return own if _matches(numeral, noun.case, noun.plural, noun) else []
    if numeral.animate or numeral.case not in (NOMINATIVE, ACCUSATIVE):  # двум, двух гоблинов
        return own if noun.plural and _matches(numeral, noun.case, numeral.plural, noun) else []
    if number > 4:  # Only the bare 2, 3 and 4 show animacy: двадцать два гоблина.
        numeral = numeral._replace(animate=None)
    if own != [(GENITIVE, like == 5)] or not _same_kind(numeral, noun):  # два меча, пять мечей
        return []
    feminine_few = noun.gender == FEMININE and like != 5  # две золотые монеты
    return [(GENITIVE, True), (NOMINATIVE, True)] if feminine_few else [(GENITIVE, True)]


def _matches(modifier: Sense, case: str, plural: bool, noun: Sense) -> bool:
    return modifier.case == case and modifier.plural == plural and _same_kind(modifier, noun)


def _same_kind(modifier: Sense, noun: Sense) -> bool:
    """They show no two genders, and no two animacies."""
    shown = ({modifier.gender, noun.gender}, {modifier.animate, noun.animate})
    return all(len(values - {None}) < 2 for values in shown)
