import gzip
import json
import re
from itertools import islice

import pytest

from puzzles.command import lexicon_file
from puzzles.command.record import PUZZLE
from puzzles.errors import InputError
from puzzles.files import shipped
from puzzles.solving import Request
from puzzles.source import Source
from solvers.command import backtrack

VERB = '[[verbs]]\nwords = "взять"\nmain = "accusative"\n'
INVENTED = """
adjectives = ["глокий"]
nouns = [
    { words = "бокр", forms = "бокр, бокра, бокру, бокра, бокром, бокре", gender = "masculine" },
]
[[verbs]]
words = ["будлануть", "толкнуть"]
forms = "будлануть, будлани"
main = ["винительный", "супротив, со + genitive"]
"""


def read(text, **options):
    return [case.instance for case in PUZZLE.read(Source.from_text(text, "in.txt"), options)]


def answer(sentence):
    return backtrack.solve(sentence, Request()).answer


def test_a_file_has_a_sentence_a_line():
    sentences = read("\ufeff# a comment\r\n\r\n возьми\tмеч \r\n---\r\nк озеру")
    assert [sentence.text for sentence in sentences] == ["возьми меч", "к озеру"]


def test_refusals_name_the_place():
    assert read("меч, " * 200)
    with pytest.raises(InputError, match=r"in\.txt:2: .* at most 200 words"):
        read("меч\n" + "меч " * 201)
    with pytest.raises(InputError, match=r"in\.txt: there is no sentence"):
        read("\n")


def test_invented_words_and_skipping_survive_storage(tmp_path):
    (path := tmp_path / "game.toml").write_text(INVENTED, encoding="utf-8-sig")
    texts = "штеко будлани глокого бокра\nтолкни супротив бокра\nтолкни с бокра"
    sentences = read(texts, lexicon=str(path), skip_unknown=True)
    path.unlink()
    lexicon = PUZZLE.load_resource(json.loads(json.dumps(PUZZLE.resource(sentences[0]).stored())))
    assert [answer(PUZZLE.restore(PUZZLE.text(it), lexicon)) for it in sentences] == [
        "verb=будлануть main=бокр[глокий]",
        *["verb=будлануть main=бокр"] * 2,
    ]


def test_the_shipped_senses_are_up_to_date():
    inflected = lexicon_file.load(shipped(lexicon_file.SHIPPED))
    packed = shipped(lexicon_file.SHIPPED_SENSES).read_bytes()
    fresh = lexicon_file.packed_senses(inflected)
    same = gzip.decompress(packed) == gzip.decompress(fresh)
    assert same, "run python -m scripts.build_lexicon"
    assert lexicon_file.load().senses == inflected.senses


def test_the_shipped_lexicon_is_stored_by_hash():
    plain, skipping = lexicon_file.load(), lexicon_file.load(skip_unknown=True)
    assert plain.key != skipping.key
    assert "toml" not in skipping.stored()
    assert PUZZLE.load_resource(skipping.stored()) == skipping
    with pytest.raises(InputError, match="damaged"):
        PUZZLE.load_resource(plain.stored() | {"sha256": "0"})


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("nouns = [", "this is not TOML"),
        ('nouns = ["меч"]', "it has no verbs"),
        ('noun = ["меч"]\n' + VERB, "unknown key 'noun'"),
        ('nouns = "меч"\n' + VERB, "nouns must be a list"),
        ('go = "идти"\n' + VERB, "go: 'идти' is not"),
        ('nouns = ["меч", "мечь"]\n' + VERB, "nouns, entry 2 'мечь': 'мечь' is not a nominative"),
        ('nouns = ["меч", "Меч"]\n' + VERB, "entry 2 'Меч': it repeats entry 1"),
        ('nouns = ["меч клинок"]\n' + VERB, "put commas between words"),
        ("nouns = [3]\n" + VERB, "nouns, entry 1 '3': words must be text"),
        ('nouns = [{words = "бокр", forms = "бокр"}]\n' + VERB, "it has 1 forms; list 6"),
        ('adverbs = ["затем"]\n' + VERB, "'затем' is taken"),
        ('adjectives = ["меч"]\n' + VERB, "'меч' is not a nominative adjective"),
        (VERB + 'tool = "к dative"', "verbs, entry 1 'взять': tool: 'к dative' is not a case"),
        (VERB + 'tool = "dative, к + dative"', "'dative' cannot be a preposition"),
        (VERB + 'tool = "c + instrumental"', "tool: 'c' has Latin letters"),
        (VERB + 'tool = "из с + genitive"', "'из с' is several prepositions"),
        (VERB + 'tool = "из или с + genitive"', "put commas between prepositions"),
        ('adverbs = ["тиxо"]\n' + VERB, "'тиxо' mixes Latin letters"),
        (VERB + 'tol = "dative"', "unknown key 'tol'"),
        (VERB + 'nouns = ["меч"]', "move `nouns = ...` above"),
        ('[[verbs]]\nwords = "возьми"', "'возьми' is not an infinitive"),
        ('[[verbs]]\nmain = "dative"', "verbs, entry 1: it has no words"),
    ],
)
def test_a_mistake_in_a_lexicon_is_named(toml, message):
    with pytest.raises(InputError, match=f"game.toml: .*{re.escape(message)}"):
        lexicon_file.from_toml(toml, "game.toml")


def test_the_checker_takes_any_order_of_fields_and_names_faults():
    (sentence,) = read("приделай двери старую ржавую ручку")
    right = "verb=приделать main=ручка[ржавый,старый] second=дверь"
    typed = " second=ДВЕРЬ  verb=приделать main=ручка[старый,ржавый]"
    assert PUZZLE.check(sentence, typed).identity == right
    for line, fault in {
        "": "exactly one verb",
        "verb=приделать main": "is not NAME=WORD",
        "verb=приделать main=[": "is not an object",
        "verb=взять": "do not start a command with 'взять'",
        "verb=приделать main=дверь": "it gives «старую ржавую ручку» no role",
        right + " tool=меч": "do not give 'tool=меч'",
        right + " adverb=тихо": "the adverbs are none",
        right + "; verb=идти": "command 2: ",
    }.items():
        assert fault in PUZZLE.check(sentence, line).fault


@pytest.mark.parametrize("toml", [VERB, INVENTED])
def test_generating_and_hunting_work_with_a_tiny_lexicon(tmp_path, toml):
    (path := tmp_path / "game.toml").write_text(toml, encoding="utf-8")
    for case in PUZZLE.generate({"lexicon": path}, 0, 50, None):
        assert case.witness in answer(case.instance).splitlines()
    for kind in PUZZLE.hunt({"lexicon": path}, 0, None):
        for sentence in islice(kind.cases, 5):
            assert read(PUZZLE.write(sentence, {}), lexicon=path) == [sentence]


def test_shrinking_drops_words_and_keeps_a_sentence_natural():
    (sentence,) = read("привяжи лошадь к забору")
    (shrink,) = PUZZLE.shrinkers({})
    texts = {smaller.text for smaller in shrink(sentence, answer(sentence))}
    assert {"привяжи лошадь", "привяжи к забору"} <= texts
    assert "привяжи лошадь к" not in texts
