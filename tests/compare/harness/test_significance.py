import random
from math import inf

import pytest
from scipy import stats

from compare.harness.results.model import Run
from compare.harness.results.significance import difference, sentences
from compare.harness.results.summary import Totals

LIMIT = 10.0


def said(**times):
    """A time of None is a timeout."""
    by_solver = {
        name: Totals(
            {
                at: Run(name, "timeout" if it is None else "solved", seconds=it or LIMIT)
                for at, it in enumerate(own)
            }
        )
        for name, own in times.items()
    }
    return " ".join(sentences(by_solver, list(times), dict.fromkeys(times, LIMIT)))


@pytest.mark.parametrize("count", [6, 7, 20, 101])
def test_it_agrees_with_scipy(count):
    chance = random.Random(count)
    ratios = [chance.lognormvariate(0.3, 1) for _ in range(count)]
    found = difference([(it, it) for it in ratios], 0.05)
    direct = stats.quantile_test(ratios, q=1)
    assert found.p == pytest.approx(direct.pvalue)
    assert found.interval == tuple(direct.confidence_interval(0.95))


def test_a_solver_is_seldom_called_different_from_itself():
    chance, trials = random.Random(0), 300

    def times(hardness):
        noisy = (it * chance.lognormvariate(0, 0.3) for it in hardness)
        return [it if it < LIMIT else None for it in noisy]

    instances = ([chance.lognormvariate(1, 1) for _ in range(25)] for _ in range(trials))
    called = sum("is significant" in said(a=times(it), b=times(it)) for it in instances)
    assert 0 < called <= 0.05 * trials


def test_a_timeout_is_a_bound_and_never_a_time():
    words = said(slow=[None] * 7, quick=[0.5] * 6 + [None])
    assert "quick was faster than slow on 6 of 6 instances, which is significant" in words
    assert "was at least 20.0 (95% confidence interval: at least 20.0)" in words
    assert "Left out: 1 more instance that neither finished" in words


def test_timeouts_count_against_a_solver_that_is_quick_when_it_finishes():
    words = said(steady=[2.0] * 20, erratic=[1.0] * 3 + [None] * 17)
    assert words.startswith("steady was faster than erratic on 17 of 20")


def test_the_order_of_the_solvers_makes_no_difference():
    a, b = [1, 2, 3, 4, 5, 6, 7, None], [3, 3, 4, 9, None, 5, 8, 9]
    assert said(a=a, b=b) == said(b=b, a=a)


def test_too_few_instances():
    assert said(a=[9] * 5, b=[1] * 5).startswith("Too few instances to tell")
    assert difference([(2, inf)] * 6, 0.05).p < 0.05


def test_several_rivals_share_the_level():
    words = said(a=[9] * 7, b=[1] * 7, c=[2] * 7)
    assert words.count("significant at the 0.025 level") == 2
