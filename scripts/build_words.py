"""Build data/words/ from Debian's hunspell-el and wamerican-large, scored by wordfreq.

    python -m scripts.build_words

The same sources give the same bytes. It prints each list's line for the table in
puzzles/crossword/shipped.py. A list whose contents change needs a new name.
"""

import argparse
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from puzzles.crossword.letters import fold
from puzzles.crossword.shipped import UNKNOWN_SCORE, pack
from puzzles.crossword.wordlist import WordList
from puzzles.files import write_atomically

SHORT = 6
"""`el` keeps every form up to this length, common or not: short words hold a grid together."""

# The sources do not mark abbreviations. These lists, for those that no rule catches, are
# model-labelled.
GREEK_CLIPPED = "απ γι υπ καθ κατ κβο μέσ μετ παρ τηλ"
ENGLISH_PAIRS = """aa ad ah ai am an ar as at aw ax ay be bi by do eh el em en er ex fa go ha he hi
    ho id if in is it jo ka ki la lo ma me mi mu my no nu of oh oi om on op or ow ox pa pi qi re sh
    si so ta ti to uh um up us we xi ya ye yo"""
ENGLISH_ABBREVIATIONS = """abbr abbrev abl abr acc acct adj adv advt agr alg amt amu ann approx appt
    arr assn assoc asst atm att attn attrib atty aud aug aux ave avg avn bal bor bul capt cen cir
    cit civ coll conj cont contd corp dec def deg dep dept der dir dist div doz dpi emf enc encl
    ency eng enl esp est etc exc excl exp exr ext fec fol freq gaz ger gov govt hon hyp ign impf
    incl ind inf inst int intl inv isl jor lat liq loq masc mdse mem misc natl neg nom obj obs oct
    opp orig pkwy pron qto quot recd rel req riv sci secy seq subj supt syn tel twp typ uhf ult
    univ usu val var vel viz voc vol fwy hwy qty"""
ENGLISH_DESPITE_RULES = "brr crwth cwm cwms hmm mix nth psst pwn pwns shh"
ROMAN_NUMERAL = "m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})"


def greek_words(path: Path) -> set[str]:
    """Words and proper names, without acronyms, abbreviations and elided forms."""
    clipped = set(GREEK_CLIPPED.split())
    forms = path.read_text("iso-8859-7").split()[1:]
    words = {fold(form) for form in forms if form[1:].islower() and form not in clipped}
    return {word for word in words if re.search("[ΑΕΗΙΟΥΩ]", word)}


def english_words(path: Path) -> set[str]:
    """Lower-case a-z words, without abbreviations and Roman numerals."""
    forms = {form for form in path.read_text("utf-8").split() if re.fullmatch("[a-z]{2,}", form)}
    words = {
        form
        for form in forms
        if len(form) > 2 and re.search("[aeiouy]", form) and not re.fullmatch(ROMAN_NUMERAL, form)
    }
    words -= set(ENGLISH_ABBREVIATIONS.split())
    words |= forms & {*ENGLISH_PAIRS.split(), *ENGLISH_DESPITE_RULES.split()}
    return {fold(word) for word in words}


def scored(words: Iterable[str], language: str) -> dict[str, int]:
    """20 + 10 × the Zipf frequency, summed over the spellings that share these capitals."""
    import wordfreq

    # Folding both sides also undoes wordfreq's own case folding, which turns ς into σ.
    frequencies: dict[str, float] = defaultdict(float)
    for token, frequency in wordfreq.get_frequency_dict(language).items():
        frequencies[fold(token)] += frequency
    return {
        word: round(20 + 10 * math.log10(frequencies[word] * 1e9))
        if word in frequencies
        else UNKNOWN_SCORE
        for word in words
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the shipped word lists.")
    parser.add_argument("--greek", type=Path, default="/usr/share/hunspell/el_GR.dic")
    parser.add_argument("--english", type=Path, default="/usr/share/dict/american-english-large")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "data/words")
    args = parser.parse_args()

    greek = scored(greek_words(args.greek), "el")
    common = {
        word: score for word, score in greek.items() if score > UNKNOWN_SCORE or len(word) <= SHORT
    }
    english = scored(english_words(args.english), "en")
    for name, scores in {"el": common, "el-large": greek, "en": english}.items():
        words = WordList(scores, name)
        write_atomically(args.out / f"{name}.json.gz", pack(words))
        print(f'"{name}": Edition({len(words):_}, "{words.key}"),')


if __name__ == "__main__":
    main()
