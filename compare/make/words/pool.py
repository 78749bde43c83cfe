"""The pool of words that a fill may use, with their scores and clues."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from compare.make.words.clues import BRIEF, CREDITS, SHORT, shipped_clues, written_lemmas
from compare.make.words.language import language_of, offensive
from compare.make.words.limits import CLUE_BONUS, SETTERS_BONUS, ClueKind, Limits
from compare.make.words.related import Relations
from puzzles.crossword.letters import require_layable, script_of
from puzzles.crossword.shipped import EDITIONS
from puzzles.crossword.wordfile import WordFile
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, option
from puzzles.reading.skipped import Skipped

if TYPE_CHECKING:
    from solvers.crossword.fast.vocabulary import Vocabulary

MOST_NAMED = 8


def some(words: Sequence[str]) -> str:
    """The first few, for a message."""
    more = f" and {len(words) - MOST_NAMED:,} more" if len(words) > MOST_NAMED else ""
    return ", ".join(words[:MOST_NAMED]) + more


@dataclass(frozen=True)
class WordPool:
    layers: tuple[WordList, ...]
    """A later list's score overrides an earlier one's."""
    own_clues: Mapping[str, str]
    limits: Limits
    phrases: Mapping[str, str]
    """The lengths of the parts of each, such as `3,5`."""
    left_out: tuple[Skipped, ...]
    """The entries of the user's files that are no words."""
    spelling: str | None
    """The language that the user named, by whose rules the words were put into capitals."""
    pulse: Callable[[], None] = lambda: None
    """Called now and then while a long list is gone through. It may raise."""

    @cached_property
    def listed(self) -> WordList:
        return merged(self.layers)

    @cached_property
    def language(self) -> str | None:
        """One of those for which clues, stems and a blocklist are shipped."""
        if self.spelling:
            return self.spelling if self.spelling in CREDITS else None
        return _language(self.listed)

    @property
    def own_words(self) -> list[str]:
        """Those of the user's own lists, in the order given."""
        own = (layer for layer in self.layers if not is_shipped(layer))
        return list(dict.fromkeys(word for layer in own for word in layer.scores))

    @cached_property
    def own_offensive(self) -> list[str]:
        """Those of the user's own words that the blocklist removes."""
        banned = offensive(None if self.limits.allow_offensive else self.language)
        return list(filter(banned, self.own_words))

    @cached_property
    def _kept(self) -> "_Prepared":
        return _prepared(self.layers, frozenset(self.own_clues.items()), self.limits, self.spelling)

    @property
    def usable(self) -> WordList:
        """Scored by how much a fill should want them."""
        if self._kept.usable is None:
            self._kept.usable = WordList(dict(self._wanted()), self.listed.name)
        return self._kept.usable

    @cached_property
    def clues(self) -> dict[str, str]:
        """The user's own, and otherwise the shipped one."""
        return {**shipped_clues(self.language, self.limits.short_clues), **self.own_clues}

    def _wanted(self) -> Iterator[tuple[str, int]]:
        limits, least = self.limits, self.limits.min_score
        banned = offensive(None if limits.allow_offensive else self.language)
        kinds = self._clue_kinds() if limits.clued_only or limits.prefer_clued else {}
        least_kind = max(limits.least_clue, ClueKind.DEFINITION * limits.clued_only)
        exempt = {*self.own_clues, *(() if limits.clued_only else self.own_words)}
        scored = (layer.scores for layer in self.layers if not is_shipped(layer))
        bonus = SETTERS_BONUS if any(len({*each.values()}) > 1 for each in scored) else CLUE_BONUS
        for word in self._paced(self.listed.scores):
            score, kind = self.listed.scores[word], kinds.get(word, ClueKind.NONE)
            if (
                (kind >= least_kind or word in exempt)
                and (least is None or score >= least)
                and word not in limits.exclude
                and not banned(word)
            ):
                yield word, score + bonus[kind]

    def _clue_kinds(self) -> dict[str, ClueKind]:
        """Of the clues that fit the style."""
        written = {*written_lemmas(self.language), *self.own_clues}

        def kind(word: str, clue: str) -> ClueKind:
            if word in written:
                return ClueKind.WRITTEN
            return ClueKind.BRIEF_DEFINITION if len(clue) <= BRIEF else ClueKind.DEFINITION

        return {w: kind(w, clue) for w, clue in self.clues.items() if _fits(clue, self.limits)}

    @property
    def vocabulary(self) -> "Vocabulary":
        """The usable words, of which a fill takes one form each."""
        from solvers.crossword.fast.vocabulary import Vocabulary

        if self._kept.vocabulary is None:
            root, fresh = self.relations().root, partial(Relations, self.language, self.listed)
            roots = {word: root(word) for word in self._paced(self.usable.scores)}
            self._kept.vocabulary = Vocabulary(
                self.usable, lambda word: roots.get(word) or fresh().root(word)
            )
        return self._kept.vocabulary

    def relations(self) -> Relations:
        return Relations(self.language, self.listed)

    def _paced(self, words: Iterable[str]) -> Iterator[str]:
        rest = iter(words)
        while batch := list(islice(rest, 20_000)):
            self.pulse()
            yield from batch

    def narrower(self) -> Iterator["WordPool"]:
        """The parts of it that give better clues, the best first."""
        if self.limits.prefer_clued and any(map(is_shipped, self.layers)):
            if written_lemmas(self.language):
                yield self.changed(least_clue=ClueKind.WRITTEN)
            if not self.limits.clued_only:
                yield self.changed(least_clue=ClueKind.DEFINITION)

    def changed(self, **changes: object) -> "WordPool":
        return replace(self, limits=replace(self.limits, **changes))  # type: ignore[arg-type]

    def check_alphabet(self, words: Iterable[str], place: str) -> None:
        scripts = set(map(script_of, self.listed.alphabet))
        for word in words:
            if odd := next((letter for letter in word if script_of(letter) not in scripts), None):
                raise InputError(
                    f"{word} has the {script_of(odd)} letter {odd}, but the word list is "
                    f"{' and '.join(sorted(scripts))}",
                    place,
                    "retype it, or choose a list with " + option("words"),
                )


def is_shipped(words: WordList) -> bool:
    return words.name in EDITIONS and words.key == EDITIONS[words.name].key


def gather(
    lists: Sequence[WordFile],
    clue_files: Sequence[WordFile],
    limits: Limits,
    spelling: str | None = None,
) -> WordPool:
    """A later file's clue overrides an earlier one's."""
    for file in lists:
        require_layable(file.words.alphabet, file.words.name)
    files = (*lists, *clue_files)
    clues = {word: clue for file in files for word, clue in file.clues.items()}
    phrases = {word: lengths for file in files for word, lengths in file.phrases.items()}
    left_out = tuple(entry for file in files for entry in file.left_out)
    return WordPool(tuple(file.words for file in lists), clues, limits, phrases, left_out, spelling)


def _fits(clue: str, limits: Limits) -> bool:
    return not limits.short_clues or len(clue) <= SHORT


_language = lru_cache(maxsize=4)(language_of)


@lru_cache(maxsize=4)
def merged(layers: tuple[WordList, ...]) -> WordList:
    if len(layers) == 1:
        return layers[0]
    scores = {word: score for layer in layers for word, score in layer.scores.items()}
    return WordList(scores, " + ".join(layer.name for layer in layers))


@dataclass
class _Prepared:
    """What takes long to work out from a large list, for every pool that would get the same."""

    usable: WordList | None = None
    vocabulary: "Vocabulary | None" = None


@lru_cache(maxsize=8)
def _prepared(*key: Hashable) -> _Prepared:
    return _Prepared()
