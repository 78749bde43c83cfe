"""Inflect the default lexicon and pack its senses: python -m scripts.build_lexicon"""

from puzzles.command.lexicon_file import SHIPPED, SHIPPED_SENSES, load, packed_senses
from puzzles.files import shipped, write_atomically

if __name__ == "__main__":
    # Given by its path, it is inflected afresh like any author's lexicon.
    write_atomically(shipped(SHIPPED_SENSES), packed_senses(load(shipped(SHIPPED))))
