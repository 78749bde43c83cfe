"""What depends on the language of the words: stems, and the words to keep out."""

from collections.abc import Callable
from functools import cache

import snowballstemmer

from puzzles.crossword.letters import script_of
from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.wordlist import WordList
from puzzles.files import shipped

_STEMMERS = {"el": "greek", "en": "english"}
_TELLING_LENGTHS = range(4, 9)
_SAMPLE = 50


def language_of(words: WordList) -> str | None:
    """`el`, `en` or None. A setter's English list is full of names, so a third is enough."""
    scripts = list(map(script_of, words.alphabet))
    sample = [
        word
        for length in [n for n in words.lengths if n in _TELLING_LENGTHS] or words.lengths
        for group in [words.of_length(length)]
        for word in group[:: len(group) // _SAMPLE + 1]
    ]
    if 2 * sum(script_of(word[0]) == "Greek" for word in sample) > len(sample):
        return "el"
    if "Latin" in scripts and 3 * sum(word in shipped_list("en") for word in sample) > len(sample):
        return "en"
    return None


@cache
def _irregular_english() -> dict[str, str]:
    words = shipped("clues", "en-irregular.tsv").read_text("utf-8").split()
    return dict(zip(words[::2], words[1::2], strict=True))


def stemmer(language: str | None) -> Callable[[str], str]:
    """From a word in capitals to what its forms share. Each thread needs its own."""
    if language is None:
        return str
    snowball = snowballstemmer.stemmer(_STEMMERS[language])
    lemmas = _irregular_english() if language == "en" else {}

    def stem(word: str) -> str:
        found = str(snowball.stemWord(lemmas.get(word, word).lower())).upper()
        # One letter is no stem: it would make ΤΟ and ΤΙ the same word.
        return found if len(found) > 1 else word

    return stem


@cache
def offensive(language: str | None) -> Callable[[str], bool]:
    """Whether a word in capitals is a slur or an obscenity."""
    files = sorted(shipped("blocklist").glob(f"{language}*.txt")) if language else []
    patterns = [
        pattern
        for file in files
        for line in file.read_text("utf-8").splitlines()
        for pattern in line.partition("#")[0].split()
    ]
    whole = {pattern for pattern in patterns if "*" not in pattern}
    starts = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))
    ends = tuple(pattern[1:] for pattern in patterns if pattern.startswith("*"))
    return lambda word: word in whole or word.startswith(starts) or word.endswith(ends)
