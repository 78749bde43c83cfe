"""A student's page and a class's report, at the width of a small phone."""

from compare.hunt import documents
from compare.marking import feedback
from compare.marking.journal import Marked
from tests.compare.marking.test_marks import hunt, solver

BROKEN_WORDS = """() => [...document.querySelectorAll("td, th, td a")].flatMap(cell =>
    [...cell.childNodes].filter(node => node.nodeType == Node.TEXT_NODE).flatMap(node =>
        [...node.data.matchAll(/\\w+/g)].filter(word => {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            return range.getClientRects().length > 1;
        }).map(String)))"""


def test_no_table_breaks_a_word_or_widens_the_page(browser):
    parts = [
        solver(f"a.py:{name}", "wrong", ["hard"]) for name in ("breadthFirstSearch" * 2, "ids")
    ]
    for part in parts:
        part.submission = "a.py"
    record = hunt(*parts, solver("papadopoulou_konstantina_2026_sudoku.py"))
    own = feedback.page(Marked(record.marks[0], "a.py", parts, parts), "sliding")
    with browser.new_context(viewport={"width": 320, "height": 600}) as context:
        tab = context.new_page()
        for page in (own, documents.page(record)):
            tab.set_content(page)
            assert tab.locator("td").count() > 4
            assert tab.evaluate(BROKEN_WORDS) == []
            assert tab.evaluate("document.documentElement.scrollWidth") == 320
