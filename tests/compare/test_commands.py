import subprocess
import sys
from pathlib import Path

from compare.commands import Parser

ROOT = Path(__file__).parents[2]


def texts(parsed):
    return [reading.text for reading in parsed.readings]


def test_each_word_is_kept_as_typed_beside_its_base_and_role():
    sentence = "Хватай клинок и привяжи его к старой ограде с  помощью двух верёвок"
    (reading,) = Parser().parse(sentence).readings
    words = [pair for command in reading.commands for pair in command.words()]
    assert [f"{word.typed}/{word.base}/{role}" for word, role in words] == [
        *("Хватай/взять/verb", "клинок/меч/main", "привяжи/привязать/verb", "его/меч/main"),
        *("к/к/second", "старой/старый/second", "ограде/забор/second"),
        *("с  помощью/с помощью/tool", "двух/2/tool", "верёвок/веревка/tool"),
    ]
    assert all(sentence.startswith(word.typed, word.at) for word, _ in words)
    assert reading.commands[1].tool[0].count == 2


def test_pronouns_are_remembered_across_sentences_and_mistakes():
    parser = Parser()
    parser.parse("возьми ржавый меч")
    parser.parse("возьми лампу")
    assert parser.parse("возьми топор топор").reason
    assert texts(parser.parse("ударь её им")) == ["verb=ударить main=лампа tool=меч[ржавый]"]
    parser.forget()
    assert "nothing to refer to" in parser.parse("брось его").reason


def test_choosing_a_reading_settles_later_pronouns():
    parser = Parser()
    parser.parse("возьми меч со стола")
    either = parser.parse("брось его")
    assert texts(either) == ["verb=бросить main=меч", "verb=бросить main=стол"]
    parser.choose(either.readings[0])
    assert texts(parser.parse("подними его")) == ["verb=поднять main=меч"]


def test_whatever_a_player_types_gives_a_reason():
    parser = Parser()
    for sentence in ("", "\0\ud800", "меч " * 201, "приделай двери. " * 50, "ъ" * 100_000):
        parsed = parser.parse(sentence)
        assert not parsed.readings
        assert 0 < len(parsed.reason) < 200


def test_the_example_scene_can_be_won():
    moves = "к озеру\nвозьми мечь\nподними меч и заруби им гоблина\nвозьми ключ\nоткрой им ворота\n"
    played = subprocess.run(
        [sys.executable, "-X", "utf8", ROOT / "examples" / "adventure.py"],
        input=moves,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "«меч»" in played.stdout
    assert played.stdout.rstrip().endswith("Вы свободны!")
