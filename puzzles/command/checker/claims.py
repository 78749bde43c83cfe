"""What one command of an answer says."""

import re
from typing import NamedTuple

from puzzles.command.lexicon import ROLES
from puzzles.errors import InputError, excerpt

_FIELDS = ("verb", "directive", *ROLES, "adverb")
_OBJECT = re.compile(r"([^][*]+)(?:\[([^][]+)\])?(\*[0-9]+)?")

Objects = tuple[str, ...]


class Claim(NamedTuple):
    verb: str
    directive: bool
    roles: dict[str, Objects]
    adverbs: frozenset[str]


def read_claim(text: str) -> Claim:
    fields: dict[str, list[str]] = {}
    for field in text.split():
        name, _, value = field.partition("=")
        if name not in _FIELDS or not value:
            raise InputError(f"{excerpt(field)} is not NAME=WORD, for one of {', '.join(_FIELDS)}")
        if name in fields:
            raise InputError(f"a command has {name}= twice")
        fields[name] = value.split("+")
    heads = fields.get("verb", []) + fields.get("directive", [])
    if len(heads) != 1:
        raise InputError("a command has exactly one verb= or directive=")
    roles = {
        role: tuple(dict.fromkeys(map(_object, fields[role]))) for role in ROLES if role in fields
    }
    return Claim(heads[0], "directive" in fields, roles, frozenset(fields.get("adverb", ())))


def _object(text: str) -> str:
    if not (match := _OBJECT.fullmatch(text)):
        raise InputError(f"{excerpt(text)} is not an object such as монета[золотой]*3")
    adjectives = f"[{','.join(sorted(set(match[2].split(','))))}]" if match[2] else ""
    return match[1] + adjectives + (match[3] or "")
