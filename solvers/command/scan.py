"""The article's pass, as published: one command, of a verb, prepositions and nouns."""

from puzzles.command.instance import Sentence
from puzzles.command.lexicon import Table
from puzzles.command.reading import command_text
from puzzles.command.senses import Sense
from puzzles.solving import Outcome, Request


def solve(sentence: Sentence, request: Request) -> Outcome:
    lexicon = sentence.lexicon
    words = [token for token in sentence.tokens if not token.link]
    if len(words) == 1 and (directives := words[0].of("directive")):
        return Outcome("solved", command_text(directives[0].base, True, {}, ()), work=1)
    verb, preposition, roles = None, "", {}
    for count, word in enumerate(words, 1):
        if word.unknown:
            return Outcome("unsolvable", work=count, message=f"unknown word «{word.typed[:40]}»")
        if verbs := word.of("verb"):
            verb = verbs[0].base
        elif prepositions := word.of("preposition"):
            preposition = prepositions[0].base
        elif nouns := word.of("noun"):
            if verb is None and not preposition:
                roles["main"] = [nouns[0].base]
            elif table := lexicon.tables.get(verb or lexicon.go or ""):
                roles |= _first_fit(table, preposition, nouns)
            verb, preposition = verb or lexicon.go, ""
    if verb is None:
        return Outcome("unsolvable", work=len(words), message="a command needs a verb")
    return Outcome("solved", command_text(verb, False, roles, ()), work=len(words))


def _first_fit(table: Table, preposition: str, nouns: list[Sense]) -> dict[str, list[str]]:
    for role, frames in table.items():
        for noun in nouns:
            if (preposition, noun.case) in frames:
                return {role: [noun.base]}
    return {}
