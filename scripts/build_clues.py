"""Build data/clues/ and WordNet's part of data/blocklist/.

    python -m scripts.build_clues NLTK_DATA/corpora/omw-1.4/ell/wn-data-ell.tab

It also needs Debian's wordnet-base and hunspell-el. The same sources give the same bytes.
"""

import argparse
import gzip
import textwrap
from pathlib import Path

import snowballstemmer

from puzzles.crossword.shipped import shipped_list
from puzzles.files import shipped, write_atomically
from scripts.clues.english import WordNet, english_clues
from scripts.clues.greek import greek_clues


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the shipped clues.")
    parser.add_argument("greek", type=Path, help="the Greek WordNet's wn-data-ell.tab")
    parser.add_argument("--english", type=Path, default="/usr/share/wordnet")
    parser.add_argument("--spellings", type=Path, default="/usr/share/hunspell/el_GR.dic")
    args = parser.parse_args()

    wordnet = WordNet(args.english)
    rude = (word for word in wordnet.rude_words() if word in shipped_list("en"))
    heading = (
        "# Words whose every sense WordNet 3.0 marks as rude. Built by scripts/build_clues.py."
    )
    write_atomically(
        shipped("blocklist", "en-wordnet.txt"), f"{heading}\n{textwrap.fill(' '.join(rude), 100)}\n"
    )
    stem = snowballstemmer.stemmer("english").stemWord
    forms = sorted(wordnet.irregular_forms(shipped_list("en")).items())
    lines = (f"{a}\t{b}\n" for a, b in forms if stem(a.lower()) != stem(b.lower()))
    write_atomically(shipped("clues", "en-irregular.tsv"), "".join(lines))
    spellings = set(args.spellings.read_text("iso-8859-7").split())
    greek = greek_clues(args.greek, wordnet, spellings, shipped_list("el-large"))
    english = english_clues(wordnet, shipped_list("en"))
    for name, clues in {"el": greek, "en": english}.items():
        text = "".join("\t".join([word, *clues[word]]) + "\n" for word in sorted(clues))
        write_atomically(shipped("clues", f"{name}.tsv.gz"), gzip.compress(text.encode(), mtime=0))
        print(f"{name}: {len(clues):,} words")


if __name__ == "__main__":
    main()
