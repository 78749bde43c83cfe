"""JUnit XML. Whatever is undecided is an error there, not a skip: it must never read as a pass.

Times have three decimals, which is all that Jenkins' schema allows.
"""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from compare.harness.results.model import Exit
from compare.text import printable


class Test(NamedTuple):
    suite: str
    name: str
    code: Exit
    message: str = ""
    detail: str = ""
    seconds: float = 0.0


def _totals(tests: list[Test]) -> dict[str, str]:
    failures = sum(test.code == Exit.WRONG for test in tests)
    return {
        "tests": str(len(tests)),
        "failures": str(failures),
        "errors": str(sum(test.code != Exit.OK for test in tests) - failures),
        "time": f"{sum(test.seconds for test in tests):.3f}",
    }


def as_xml(tests: Iterable[Test]) -> str:
    everything = list(tests)
    suites: dict[str, list[Test]] = {}
    for test in everything:
        suites.setdefault(printable(test.suite), []).append(test)
    root = Element("testsuites", _totals(everything), name="crosscheck")
    for name, members in suites.items():
        suite = SubElement(root, "testsuite", _totals(members), name=name)
        for test in members:
            names = {"classname": name, "name": printable(test.name)}
            case = SubElement(suite, "testcase", names, time=f"{test.seconds:.3f}")
            if test.code != Exit.OK:
                tag = "failure" if test.code == Exit.WRONG else "error"
                problem = SubElement(case, tag, message=printable(test.message))
                problem.text = printable(test.detail or test.message)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
