"""The checker alone, against Russian grammar. Each rule has a line on either side of it."""

import pytest

from puzzles.command import agreement, lexicon_file
from puzzles.command.instance import Sentence
from puzzles.command.record import PUZZLE
from puzzles.solving import Request
from solvers.command import backtrack

GAME = """
directives = ["инвентарь, и", "вверх", "вниз", "север, у", "юг", "выход"]
adverbs = ["тихо", "быстро", "вниз"]
adjectives = ["злой", "золотой", "старый"]
nouns = [
    "меч", "нож", "монета", "гоблин", "ведьма", "озеро", "дверь", "выход", "юг", "плащ-палатка",
]
[[verbs]]
words = "взять"
main = "accusative"
second = "у + genitive"
tool = "instrumental; с помощью + genitive"
[[verbs]]
words = "осмотреть, осмотреться"
main = "accusative; под + accusative"
second = "в + prepositional"
[[verbs]]
words = "помочь"
main = "dative"
[[verbs]]
words = "ждать"
main = "accusative"
[[verbs]]
words = "идти"
main = "к + dative"
second = "по + dative; в сторону от + genitive"
"""

# A sentence, then lines that are readings of it (+) or are not (-). `verb=` is left out.
TABLE = """
возьми золотую монету | + взять main=монета[золотой] | - взять main=монета
возьми золотую меч | - взять main=меч[золотой]
возьми золотые меч | - взять main=меч[золотой]
возьми золотым меч | - взять main=меч[золотой]
возьми золотое меч | - взять main=меч[золотой]
возьми злого гоблина | + взять main=гоблин[злой]
возьми злого меч | - взять main=меч[злой]
возьми злой, старый и золотой меч | + взять main=меч[золотой,злой,старый]
возьми злой. старый меч | - взять main=меч[злой,старый]
возьми злой, меч | - взять main=меч[злой]
возьми меч злой старый | + взять main=меч[злой,старый]
возьми меч, злой | - взять main=меч[злой]
возьми меч злой, старый | - взять main=меч[злой,старый]
возьми злой злой злой злой злой злой меч | + взять main=меч[злой]
возьми злой злой злой злой злой злой злой меч | - взять main=меч[злой]
возьми плащ-палатку | + взять main=плащ-палатка
возьми одну золотую монету | + взять main=монета[золотой]*1
возьми один монету | - взять main=монета*1
возьми две золотые монеты | + взять main=монета[золотой]*2
возьми две золотых монеты | + взять main=монета[золотой]*2
возьми два золотых меча | + взять main=меч[золотой]*2
возьми два золотые меча | - взять main=меч[золотой]*2
возьми два монеты | - взять main=монета*2
возьми два мечей | - взять main=меч*2
возьми пять меча | - взять main=меч*5
возьми пять золотых монет | + взять main=монета[золотой]*5
возьми пять золотые монет | - взять main=монета[золотой]*5
возьми пять гоблинов | + взять main=гоблин*5
возьми четыре гоблина | - взять main=гоблин*4
возьми четырех гоблинов | + взять main=гоблин*4
возьми двух мечей | - взять main=меч*2
возьми двадцать два гоблина | + взять main=гоблин*22
возьми двумя злыми мечами | + взять tool=меч[злой]*2
возьми двумя мечом | - взять tool=меч*2
возьми сто двадцать три меча | + взять main=меч*123
возьми сто двадцатью тремя мечами | - взять tool=меч*123
возьми двадцать, три меча | - взять main=меч*23
возьми двадцать тридцать мечей | - взять main=меч*50
возьми девятнадцать два меча | - взять main=меч*21
возьми десять два мечей | - взять main=меч*12
возьми 20 два меча | - взять main=меч*22
возьми два, меча | - взять main=меч*2
возьми 111 мечей и 104 ножа | + взять main=меч*111+нож*104
возьми 3 меча и 21 нож | + взять main=меч*3+нож*21
возьми -3 меча | - взять main=меч*3
возьми мечом | + взять tool=меч | - взять main=меч | - взять second=меч
возьми с помощью меча | + взять tool=меч
возьми у гоблина | + взять second=гоблин | - взять main=гоблин
возьми у гоблину | - взять second=гоблин
возьми у, гоблина | - взять second=гоблин
возьми у гоблина и ведьмы | + взять second=гоблин+ведьма | - взять second=ведьма+гоблин
возьми меч, у гоблина | + взять main=меч second=гоблин
возьми меч и у гоблина | - взять main=меч second=гоблин
возьми меч нож | - взять main=меч+нож | - взять main=нож
возьми меч и меч | + взять main=меч
возьми меч. нож | - взять main=меч+нож | + взять main=меч; идти main=нож
возьми меч, нож | + взять main=меч+нож | - взять main=меч; идти main=нож
возьми меч тихо и нож | - взять main=меч+нож adverb=тихо
возьми мечом монету и нож | + взять main=монета+нож tool=меч
возьми меч; возьми его | + взять main=меч; взять main=меч | - взять main=меч; взять main=нож
возьми меч; возьми ее | - взять main=меч; взять main=меч
возьми меч; возьми него | - взять main=меч; взять main=меч
возьми меч; иди к нему | + взять main=меч; идти main=меч
возьми монету; возьми ее | + взять main=монета; взять main=монета
возьми меч; возьми их | - взять main=меч; взять main=меч
возьми мечи; возьми их | + взять main=меч; взять main=меч
возьми два меча; возьми их | + взять main=меч*2; взять main=меч*2
возьми один меч; возьми его | + взять main=меч*1; взять main=меч*1
возьми меч и нож; возьми их | + взять main=меч+нож; взять main=меч+нож
возьми меч; жди нож; жди его | - взять main=меч; ждать main=нож; ждать main=меч
возьми меч; жди дверь; жди его | + взять main=меч; ждать main=дверь; ждать main=меч
тихо и быстро, возьми | + взять adverb=быстро+тихо | - взять adverb=тихо
тихо и возьми | - взять adverb=тихо
тихо. быстро возьми | - взять adverb=быстро+тихо
возьми тихо меч, быстро | + взять main=меч adverb=быстро+тихо
возьми тихо и быстро | + взять adverb=быстро+тихо
возьми и тихо | - взять adverb=тихо
озеро тихо | + идти main=озеро adverb=тихо | - взять main=озеро adverb=тихо
тихо к озеру | + идти main=озеро adverb=тихо
тихо | - идти adverb=тихо
тихо быстро, вниз | - идти adverb=быстро+вниз+тихо
по озеру | + идти second=озеро
иди озеро | - идти main=озеро
гоблин | + идти main=гоблин
гоблин. жди | + идти main=гоблин; ждать
гоблин, жди | - идти main=гоблин; ждать
гоблин! жди | - идти main=гоблин; ждать
гоблин и жди | + идти main=гоблин; ждать
гоблин и злая ведьма, жди | - идти main=гоблин+ведьма[злой]; ждать
гоблин злой, жди | - идти main=гоблин[злой]; ждать
два гоблина и ведьма, жди | + идти main=гоблин*2+ведьма; ждать
один гоблин, жди | - идти main=гоблин*1; ждать
гоблин, ведьма! | + идти main=гоблин+ведьма
озеро! жди | + идти main=озеро; ждать
к гоблину, жди | + идти main=гоблин; ждать
возьми и осмотри меч | + взять main=меч; осмотреть main=меч | - взять; осмотреть main=меч
возьми, осмотри меч | + взять main=меч; осмотреть main=меч | - взять main=нож; осмотреть main=меч
возьми а осмотри меч | + взять; осмотреть main=меч | - взять main=меч; осмотреть main=меч
возьми и осмотри под меч | + взять; осмотреть main=меч | - взять main=меч; осмотреть main=меч
возьми и осмотри в озере меч | + взять main=меч; осмотреть main=меч second=озеро
возьми и осмотри | + взять; осмотреть | - взять main=меч; осмотреть
возьми и помоги ведьме | + взять; помочь main=ведьма
помоги и возьми меч | + помочь; взять main=меч
осмотрись и возьми меч | + осмотреть; взять main=меч
осмотреться и взять меч | + осмотреть; взять main=меч
жди и возьми меч | + ждать; взять main=меч
возьми, у гоблина, осмотри меч | + взять second=гоблин; осмотреть main=меч
возьми, осмотри, жди меч | + взять main=меч; осмотреть main=меч; ждать main=меч
и | + directive=инвентарь | - directive=вверх | - инвентарь
жди. и. жди | + ждать; directive=инвентарь; ждать
жди и | + ждать
и жди | + ждать
жди, инвентарь, жди | + ждать; directive=инвентарь; ждать
инвентарь тихо | - directive=инвентарь adverb=тихо
выход | + directive=выход | - идти main=выход
выход, жди | - directive=выход; ждать | + идти main=выход; ждать
жди меч, выход | + ждать main=меч+выход | - ждать main=меч; directive=выход
иди вверх | + directive=вверх | - directive=север | - идти
жди и иди на север | + ждать; directive=север
на север | + directive=север
жди и на север | - ждать; directive=север
иди, на север | - directive=север
иди на, север | - directive=север
иди вверх тихо | - directive=вверх adverb=тихо
иди вниз | - directive=вниз | + идти adverb=вниз
иди на юг | - directive=юг
иди инвентарь | - directive=инвентарь
жди вверх | - directive=вверх
на | - directive=вверх
иди | - directive=вверх
у, жди | - directive=север; ждать
инвентарь, жди меч | + directive=инвентарь; ждать main=меч
жди. затем. жди | + ждать; ждать
возьми меч и, у гоблина | - взять main=меч second=гоблин
гоблин! затем жди | - идти main=гоблин; ждать
иди в сторону от озера | + идти second=озеро
возьми 201 меч и 114 ножей | + взять main=меч*201+нож*114
возьми девятнадцать три меча | - взять main=меч*22
возьми злой | - взять
тихо, к озеру | + идти main=озеро adverb=тихо
тихо быстро, вниз возьми | + взять adverb=быстро+вниз+тихо
возьми у гоблина и с помощью ведьмы | - взять second=гоблин+ведьма
возьми и осмотри под меч в озере | + взять; осмотреть main=меч second=озеро
жди | - ждать; идти
возьми щщ меч | - взять main=меч
"""
ROWS = [row.split(" | ") for row in TABLE.strip().splitlines()]


def sentence(text, skip_unknown=False):
    return Sentence(text, lexicon_file.from_toml(GAME, "game", skip_unknown))


def line(claim):
    commands = claim[2:].split("; ")
    return "; ".join(it if it.startswith("directive=") else f"verb={it}" for it in commands)


def test_each_rule_without_the_solvers_tables(monkeypatch):
    for table in ("tokens", "pieces"):
        monkeypatch.delattr(Sentence, table)
    for text, *claims in ROWS:
        for claim in claims:
            fault = PUZZLE.check(sentence(text), line(claim)).fault
            assert (fault is None) == claim.startswith("+"), (text, claim, fault)


def test_the_search_is_of_the_same_mind():
    for text, *claims in ROWS:
        found = (backtrack.solve(sentence(text), Request()).answer or "").splitlines()
        for claim in claims:
            reading = PUZZLE.check(sentence(text), line(claim)).identity or line(claim)
            assert (reading in found) == claim.startswith("+"), (text, claim)


def test_a_fault_in_the_solvers_agreement_shows(monkeypatch):
    monkeypatch.setattr(agreement, "agrees", lambda modifier, noun: True)
    wrong = sentence("возьми золотую меч")
    assert PUZZLE.check(wrong, backtrack.solve(wrong, Request()).answer).fault


def test_unknown_words_may_be_skipped():
    skipping = sentence("щщ возьми, щщ злой щщ меч", skip_unknown=True)
    assert PUZZLE.check(skipping, "verb=взять main=меч[злой]").fault is None


SHARES = "the verb before it shares its direct object"
FAULTS = [
    ("жди", "verb=ждать verb=ждать", "a command has verb= twice"),
    ("жди", "verb=ждать directive=вверх", "a command has exactly one verb= or directive="),
    ("жди", "verb=ждать colour=red", "'colour=red' is not NAME=WORD, for one of verb,"),
    ("жди", "verb=взять", "the words do not start a command with 'взять'"),
    ("жди", "verb=ждать; verb=ждать", "command 2: the words do not start"),
    ("жди. возьми меч", "verb=ждать", "it leaves out «возьми меч»"),
    ("жди злой меч", "verb=ждать", "it gives «злой меч» no role that ждать allows it"),
    ("жди меч у нож", "verb=ждать main=меч", "it gives «у нож» no role"),
    ("жди у жди", "verb=ждать", "it gives «у» no role"),
    ("жди меч", "verb=ждать main=меч+нож", "the words do not give 'main=меч+нож'"),
    ("тихо жди", "verb=ждать", "the adverbs are тихо"),
    ("жди", "verb=ждать adverb=тихо", "the adverbs are none"),
    ("жди", "verb=ждать main=", "'main=' is not NAME=WORD"),
    ("возьми и жди меч", "verb=взять; verb=ждать main=меч", f"command 2: {SHARES}: меч"),
    ("возьми и жди", "verb=взять main=меч; verb=ждать", f"command 2: {SHARES}: none"),
    ("жди. " + "щ" * 99, "verb=ждать", f"it leaves out «{'щ' * 59}…»"),
    ("жди", "verb=ждать main=" + "щ" * 99, f"the words do not give 'main={'щ' * 54}…'"),
]


@pytest.mark.parametrize(("text", "claim", "fault"), FAULTS)
def test_a_fault_is_named(text, claim, fault):
    assert PUZZLE.check(sentence(text), claim).fault.startswith(fault)


def test_a_reading_has_one_identity():
    typed = "adverb=тихо+быстро main=меч[старый,злой,злой]*2+меч[злой,старый]*2 verb=ЖДАТЬ"
    checked = PUZZLE.check(sentence("тихо жди два злых старых меча быстро"), typed)
    assert checked.identity == "verb=ждать main=меч[злой,старый]*2 adverb=быстро+тихо"
