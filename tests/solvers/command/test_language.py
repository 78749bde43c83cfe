"""Sentences whose readings are known from Russian grammar, through every complete solver."""

from itertools import permutations

import pytest

from encoders.command import cpsat, sat
from puzzles.command import lexicon_file
from puzzles.command.instance import Sentence
from puzzles.command.record import PUZZLE
from puzzles.solving import Request
from solvers.command import backtrack, scan

HORSE = "verb=привязать main=лошадь second=забор tool=веревка"
HORSE_ORDERS = [
    f"привяжи {' '.join(it)}" for it in permutations(("лошадь", "к забору", "веревкой"))
]
SWORD = "verb=взять main=меч"

READINGS = {
    **{text: [HORSE] for text in HORSE_ORDERS},
    "ПРИКРУТИТЕ, с помощью верёвки, «лошадь» ко забору!": [HORSE],
    "привяжи забор к веревке лошадью": ["verb=привязать main=забор second=веревка tool=лошадь"],
    "приделай двери ручку": ["verb=приделать main=ручка second=дверь"],
    "приделай двери": ["verb=приделать main=дверь", "verb=приделать second=дверь"],
    **{
        f"хватай кни́гу {preposition} стола": ["verb=взять main=книга second=стол"]
        for preposition in ("со", "из-под", "из под")
    },
    "убей гоблина": ["verb=убить main=гоблин"],
    "убей скелета": ["verb=убить main=скелет"],
    "съешь соль": ["verb=съесть main=соль"],
    "ищи в лесу": ["verb=искать second=лес"],
    "Инв.": ["directive=инвентарь"],
    "выход": ["directive=выход"],
    "возьми меч, инвентарь": [f"{SWORD}; directive=инвентарь"],
    "осмотри дверь и выход": ["verb=осмотреть main=дверь+выход"],
    "озеро": ["verb=идти main=озеро"],
    "быстро к озеру": ["verb=идти main=озеро adverb=быстро"],
    "возьми меч, затем к озеру": [f"{SWORD}; verb=идти main=озеро"],
    "возьми ржавый, большой меч": [f"{SWORD}[большой,ржавый]"],
    "возьми меч ржавый": [f"{SWORD}[ржавый]"],
    "приделай старой двери": ["verb=приделать second=дверь[старый]"],
    "возьми горящую свечу": ["verb=взять main=свеча[горящий]"],
    "тихо и осторожно возьми меч": [f"{SWORD} adverb=осторожно+тихо"],
    "возьми одну монету": ["verb=взять main=монета*1"],
    "возьми две золотые монеты": ["verb=взять main=монета[золотой]*2"],
    "возьми три ржавых меча": [f"{SWORD}[ржавый]*3"],
    "возьми сто двадцать пять монет": ["verb=взять main=монета*125"],
    "возьми 12 монет и 21 камень": ["verb=взять main=монета*12+камень*21"],
    "убей двух гоблинов тремя стрелами": ["verb=убить main=гоблин*2 tool=стрела*3"],
    "убей двадцать два гоблина": ["verb=убить main=гоблин*22"],
    "возьми камень и яблоко": ["verb=взять main=камень+яблоко"],
    "привяжи к забору и столбу": ["verb=привязать second=забор+столб"],
    "привяжи к забору и возле столба": ["verb=привязать second=забор+столб"],
    "подними меч и заруби им гоблина": [
        "verb=поднять main=меч; verb=зарубить main=гоблин tool=меч"
    ],
    "возьми палку. найди орка. ударь его ею": [
        "verb=взять main=палка; verb=искать main=орк; verb=ударить main=орк tool=палка"
    ],
    "возьми меч, найди гнома и подойди к нему": [
        f"{SWORD}; verb=искать main=гном; verb=идти main=гном"
    ],
    "возьми меч, нож и брось их": [f"{SWORD}+нож; verb=бросить main=меч+нож"],
    "возьми меч со стола и брось его": [
        f"{SWORD} second=стол; verb=бросить main=меч",
        f"{SWORD} second=стол; verb=бросить main=стол",
    ],
    "возьми и съешь яблоко": ["verb=взять main=яблоко; verb=съесть main=яблоко"],
    "найди, возьми и тихо брось меч и нож в озеро": [
        "verb=искать main=меч+нож; verb=взять main=меч+нож; "
        "verb=бросить main=меч+нож second=озеро adverb=тихо"
    ],
    "возьми и приделай двери": [
        "verb=взять main=дверь; verb=приделать main=дверь",
        "verb=взять; verb=приделать second=дверь",
    ],
    "возьми. съешь яблоко": ["verb=взять; verb=съесть main=яблоко"],
    "возьми, тихо, съешь яблоко": [
        "verb=взять adverb=тихо; verb=съесть main=яблоко",
        "verb=взять main=яблоко; verb=съесть main=яблоко adverb=тихо",
    ],
    "найди и нажми на кнопку": ["verb=искать; verb=нажать main=кнопка"],
    "возьми и иди к озеру": ["verb=взять; verb=идти main=озеро"],
    "осмотрись и возьми меч": [f"verb=осмотреть; {SWORD}"],
    "подожди и возьми меч": [f"verb=ждать; {SWORD}"],
    "сядь и возьми меч": [f"verb=сесть; {SWORD}"],
    "озеро, возьми меч": [f"verb=идти main=озеро; {SWORD}"],
    "гоблин. возьми меч": [f"verb=идти main=гоблин; {SWORD}"],
    "гоблин, орк!": ["verb=идти main=гоблин+орк"],
    "иди вверх": ["verb=идти adverb=вверх"],
    "приделай двери и возьми её": ["verb=приделать second=дверь; verb=взять main=дверь"],
}

REASONS = {
    "возьми мечь": "unknown word «мечь» (the nearest is «меч»)",
    "возьми -3 монеты": "unknown word «-3»",
    "возьми мечом": "«мечом» fits no role: взять takes main (accusative), second (из, с,",
    "убей волк": "«волк» fits no role",
    "убей гоблин": "«гоблин» fits no role",
    "убей два гоблина": "«два гоблина» fits no role",
    "возьми меч яблоко": "«яблоко» fits no role that is still free",
    "возьми меч и со стола": "does not fit the role of what comes before «и»",
    "возьми ржавую меч": "«ржавую» is out of place: an adjective",
    "возьми два монеты": "«два» is out of place: a numeral",
    "возьми пять меча": "«пять» is out of place: a numeral",
    "возьми меч из": "«из» is out of place: a preposition",
    "возьми меч и брось него": "needs a preposition",
    "гоблин, дай меч": "«гоблин» is spoken to",
    "Злой гоблин и орк! Возьми меч": "«Злой гоблин и орк» is spoken to",
    "возьми меч. гоблин, к озеру": "«гоблин» is spoken to",
    "мечом убей гоблина": "«убей» is out of place: a verb comes first",
    "мечом, убей гоблина": "a verb comes first",
    "возьми меч и мечом убей гоблина": "«убей» is out of place: a verb comes first",
    "иди инвентарь": "a directive stands alone",
    "яблоко возьми": "a verb comes first",
    "возьми его": "«его» has nothing to refer to",
    "возьми книги и брось её": "«её» has nothing to refer to",
    "быстро": "needs a verb",
    "?!": "no word",
}


def sentence(text):
    return Sentence(text, lexicon_file.load())


@pytest.mark.parametrize("solver", [backtrack, cpsat, sat])
def test_readings(solver):
    for text, readings in READINGS.items():
        assert solver.solve(sentence(text), Request()).answer == "\n".join(readings), text
    for text in REASONS:
        assert solver.solve(sentence(text), Request()).status == "unsolvable", text


def test_the_checker_accepts_a_reading_only_for_its_own_sentences():
    everything = {reading for readings in READINGS.values() for reading in readings}
    for text in [*READINGS, *REASONS]:
        instance = sentence(text)
        accepted = {line for line in everything if not PUZZLE.check(instance, line).fault}
        assert accepted == set(READINGS.get(text, ())), text


@pytest.mark.parametrize(("text", "reason"), REASONS.items())
def test_reasons(text, reason):
    assert reason in backtrack.solve(sentence(text), Request()).message


SHORT = """
directives = ["инвентарь, и", "вверх", "север, с"]
directions = ["домой"]
nouns = [{ words = "ключ", abbreviations = "кл" }, "меч"]
[[verbs]]
words = "взять"
abbreviations = "вз"
main = "accusative"
second = "с + genitive"
[[verbs]]
words = "идти"
main = "к + dative"
"""
KEY = "verb=взять main=ключ"
SHORT_READINGS = {
    **dict.fromkeys(["и", "И."], "directive=инвентарь"),
    "вз ключ. и. вз ключ": f"{KEY}; directive=инвентарь; {KEY}",
    "вз кл и меч с кл": f"{KEY}+меч second=ключ",
    "вз ключ и": KEY,
    **dict.fromkeys(["вверх", "иди вверх"], "directive=вверх"),
    **dict.fromkeys(["с", "иди с", "иди на север", "на север"], "directive=север"),
    "вз ключ и иди домой, вз ключ": f"{KEY}; directive=домой; {KEY}",
    **dict.fromkeys(["иди инвентарь", "вз вверх", "иди вверх ключ", "вз ключ и на север"]),
}


@pytest.mark.parametrize("solver", [backtrack, cpsat, sat])
def test_abbreviations_and_directions(solver):
    lexicon = lexicon_file.from_toml(SHORT, "short")
    for text, reading in SHORT_READINGS.items():
        assert solver.solve(Sentence(text, lexicon), Request()).answer == reading, text


def test_the_checker_knows_abbreviations_and_directions():
    lexicon, lines = lexicon_file.from_toml(SHORT, "short"), set(SHORT_READINGS.values()) - {None}
    for text, reading in SHORT_READINGS.items():
        accepted = {line for line in lines if not PUZZLE.check(Sentence(text, lexicon), line).fault}
        assert accepted == {reading} - {None}, text


def test_the_scan_handles_the_article_s_cases_and_misses_a_form_of_two_cases():
    for text in (*HORSE_ORDERS, "озеро", "выход"):
        assert [scan.solve(sentence(text), Request()).answer] == READINGS[text]
    doors = sentence("приделай двери ручку")
    assert PUZZLE.check(doors, scan.solve(doors, Request()).answer).fault


def test_readings_multiply_up_to_the_limit():
    doors = "приделай двери. "
    assert backtrack.solve(sentence(doors * 12), Request()).answer.count("\n") + 1 == 2**12
    outcome = backtrack.solve(sentence(doors * 100), Request())
    assert outcome.status == "gave-up"
    assert "5,000" in outcome.message


@pytest.mark.parametrize("solver", [backtrack, cpsat, sat])
def test_a_fault_after_many_ambiguous_commands_is_found_once(solver):
    text = "приделай двери. " * 98 + "брось его"
    assert solver.solve(sentence(text), Request()).status == "unsolvable"


def test_a_spent_budget_is_not_unsolvable():
    assert backtrack.solve(sentence(HORSE_ORDERS[0]), Request(budget=2)).status == "gave-up"
