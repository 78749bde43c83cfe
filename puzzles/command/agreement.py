"""Which cases a noun can be in, given the numeral and adjectives beside it."""

from collections.abc import Iterator, Sequence

from puzzles.command.senses import (
    ACCUSATIVE,
    FEMININE,
    GENITIVE,
    NOMINATIVE,
    Sense,
    governing,
)


def agrees(modifier: Sense, noun: Sense) -> bool:
    return (modifier.case, modifier.plural) == (noun.case, noun.plural) and _alike(modifier, noun)


def _alike(modifier: Sense, noun: Sense) -> bool:
    """In gender and animacy, where both show them."""
    return (None in (modifier.gender, noun.gender) or modifier.gender == noun.gender) and (
        None in (modifier.animate, noun.animate) or modifier.animate == noun.animate
    )


def cases(
    noun: Sense, adjectives: Sequence[Sequence[Sense]], numeral: Sequence[Sense] | None
) -> Iterator[str]:
    """The cases of the whole phrase. Each adjective and the numeral come as all their senses."""
    counted = [(noun.case, [noun])] if numeral is None else _counted(noun, numeral)
    for case, patterns in counted:
        if any(
            all(any(agrees(sense, pattern) for sense in senses) for senses in adjectives)
            for pattern in patterns
        ):
            yield case


def _counted(noun: Sense, numeral: Sequence[Sense]) -> Iterator[tuple[str, list[Sense]]]:
    """Each case in which the numeral takes this form of the noun, and what adjectives follow."""
    for sense in numeral:
        count = int(sense.base)
        last = governing(count)
        if last == 1:  # одну монету
            if agrees(sense, noun):
                yield sense.case, [noun]
        elif sense.case not in (NOMINATIVE, ACCUSATIVE) or sense.animate:  # двум, двух гоблинов
            if agrees(sense._replace(plural=True), noun):
                yield sense.case, [noun]
        elif noun.case == GENITIVE and noun.plural == (last == 5):  # две монеты, пять монет
            # Only the bare 2, 3 and 4 show animacy: двух гоблинов, but двадцать два гоблина.
            if not _alike(sense if count < 5 else sense._replace(animate=None), noun):
                continue
            patterns = [noun._replace(plural=True)]
            if last < 5 and noun.gender == FEMININE:  # две золотые монеты
                patterns.append(noun._replace(plural=True, case=NOMINATIVE))
            yield sense.case, patterns
