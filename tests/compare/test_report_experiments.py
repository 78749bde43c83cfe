from math import inf, isnan

from compare.harness.results.model import Run
from compare.harness.results.summary import Totals
from scripts import depth_experiment, thesis_experiment


def rows(output):
    cells = [line.strip("| ").split(" | ") for line in output.splitlines()]
    return [row for row in cells if row[0][:1].isdigit()]


def test_the_thesis_experiment_has_a_row_for_each_condition(tmp_path, capsys):
    plot = tmp_path / "plot.svg"
    argv = ["--sizes", "4", "-n", "1", "--timeout", "60", "--plot", str(plot)]
    assert thesis_experiment.main(argv) == 0
    table = rows(capsys.readouterr().out)
    assert [row[:2] for row in table] == [[s, g] for s in ("1/6", "1/3") for g in ("raw", "chosen")]
    assert table[1][3] == table[1][5] == "1 / 0 / 0"
    assert "fast, raw grids" in plot.read_text()


def test_the_depth_experiment_shows_what_a_heuristic_saves(tmp_path, capsys):
    plot = tmp_path / "plot.svg"
    assert depth_experiment.main(["--depths", "8", "-n", "1", "--plot", str(plot)]) == 0
    nodes, _ = rows(capsys.readouterr().out)
    depth, _, breadth_first, _, manhattan, _ = (int(cell.replace(",", "")) for cell in nodes)
    assert 8 == depth <= manhattan < breadth_first
    assert "solution depth" in plot.read_text()


def test_a_wrong_or_unfinished_run_never_flatters_an_average():
    runs = [Run("a", "solved", seconds=1), Run("a", "solved", wrong="no"), Run("a", "gave-up")]
    assert thesis_experiment.median_seconds(runs) == inf
    assert isnan(depth_experiment.mean(Totals(dict(enumerate(runs))), "seconds"))
