"""Tables of published values."""

import pytest

from puzzles.errors import InputError
from puzzles.known import with_known
from puzzles.record import Case
from puzzles.source import Source


def costs(text, *names, question="cheapest"):
    cases = with_known([Case(it, None) for it in names], Source.from_text(text, "k.csv"), question)
    return [case.known and (case.known.cost, case.known.count) for case in cases]


@pytest.mark.parametrize(
    "text",
    [
        "a,7\nb,2.5\nother,1\n",
        "\ufeffName;Cost\r\nA.tsp;7.0\r\n\r\nb;2.5\r\n",
        "instance\toptimum\nlib/a.tsp\t7\nb\t25e-1\n",
        "Best so far\n\ncost,nodes,name\n7,51,a\n2.5,70,b\n,9,c\n",
    ],
)
def test_a_table_as_people_save_it(text):
    assert costs(text, "lib/a.tsp", "lib/b.tsp") == [(7, None), (2.5, None)]


def test_an_instance_among_several_goes_by_its_part_of_the_file(caplog):
    names = "d/s.txt:1", "d/s.txt:2", "j.txt:ft06", "j.txt:la01", "one.json:1"
    found = costs("s:2,1\nft06,2\none,3\ns,4", *names, question="any")
    assert found == [None, (None, 1), (None, 2), None, (None, 3)]
    assert "no value for d/s.txt:1 and 1 other" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,"7,542"', "k.csv:1: the cost '7,542' is not a plain number"),
        ("a;7.542", "may or may not mark thousands"),
        ("name,cost\n,1", "k.csv:2: this row has no name"),
        ("a;7,5", "is not a plain number"),
        ("b,1\na,nan", "k.csv:2: the cost 'nan' is not"),
        ("a,51,426", "not clear which column holds the cost"),
        ("a,1\nA,2", "k.csv:2: 'A' has another cost at k.csv:1"),
        ("name,count\na,1", "have a cost, and no count"),
        ("z,1", "a value for none of these instances"),
        ("", "not clear which column"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(InputError, match=message):
        costs(text, "a.tsp")


def test_a_row_must_not_fit_two_instances():
    with pytest.raises(InputError, match=r"could mean x/a.tsp or y/a.tsp"):
        costs("a,1", "x/a.tsp", "y/a.tsp")
