"""The crossword tab's actions."""

from compare.make import api as make
from compare.web.crossword import editing, filling, publishing
from compare.web.crossword.filling import warm
from compare.web.crossword.word_lists import ENCODINGS
from compare.web.fields import LARGEST_UPLOAD
from compare.web.tasks import Json
from puzzles.crossword.instance import LARGEST_SIDE
from puzzles.crossword.letters import LANGUAGES
from puzzles.crossword.shipped import EDITIONS

__all__ = ["ACTIONS", "choices", "warm"]

ACTIONS = (*filling.ACTIONS, *editing.ACTIONS, *publishing.ACTIONS)


def choices() -> Json:
    return {
        "largest": LARGEST_SIDE,
        "largest_upload": LARGEST_UPLOAD,
        "styles": [{"name": style.name, "size": style.size} for style in make.STYLES.values()],
        "words": list(EDITIONS),
        "encoding": ENCODINGS,
        "language": {code: language.name for code, language in LANGUAGES.items()},
        "format": list(make.FORMATS),
        "variant": make.VARIANTS,
        "numbering": make.NUMBERINGS,
        "paper": make.PAPERS,
    }
