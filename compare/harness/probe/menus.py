"""Programs that ask which algorithm to use. Each path through their menus that solves is one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from compare.harness.probe.calls import PROGRAM, Candidate
from compare.harness.probe.candidates import Candidates, WayIn, fed
from compare.harness.probe.naming import algorithms_in
from compare.harness.probe.parameters import compared_with
from compare.harness.probe.places import value_at
from compare.harness.probe.sending import Sender
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from compare.harness.specs import CannotStart
from puzzles.captions import lines_of, wording
from puzzles.dialect import TEXT, Feed

Menu = tuple[tuple[str, str], ...]
"""The key and the words of each option."""
Path = tuple[tuple[str, str], ...]
"""The options that were chosen."""

_OPTION = re.compile(r"""(?<![\w.,])([0-9])["'”]?(?: ?[.):\]=>-]+ ?| (?:for|to) )\s*(?=[^\W\d])""")
_LEAVING = re.compile(r"\b(?:exit|quit|end|stop|salir|sair)\b", re.IGNORECASE)
_ITS_OWN_PUZZLE = re.compile(
    r"(?i)(?:default|random|sample|example|pre\w+) \w*\s?(?:puzzle|board|state)"
)
_ASKED = re.compile(r"(\w+) *= *input\(")
_OF_A_MARK = re.compile(r"(?i)\b(?:blank|empty)\b")
_DEEPEST = 3
_MOST_OPTIONS = 8
_MOST_RUNS = 150
_MOST_STRIKES = 12


class Menus:
    def __init__(self, sender: Sender, candidates: Candidates) -> None:
        self._sender, self._candidates = sender, candidates
        # What follows the instance would be taken for a choice, so the shortest feeds come first.
        typed = [it for it in candidates.feeds() if not it.arguments]
        alone = (it._replace(lines=sender.setup.dialect.main) for it in typed if it.form != TEXT)
        typed.sort(key=lambda it: it.form == TEXT)
        self._feeds = list(dict.fromkeys([*list(dict.fromkeys(alone))[:6], *typed]))[:14]
        self._runs = self._strikes = 0
        self._opening: list[str] = []
        self._leaving: list[str] = []
        self.dead_ends: list[WayIn] = []
        """Paths on which no answer came."""

    def numbered(self) -> list[WayIn]:
        """The instance may be asked for before, between or after the menus."""
        source = self._sender.source
        has_options = len(_OPTION.findall(source.all_text)) > 1
        if not self._feeds or (source.path and not has_options):
            return []
        openings = self._openings()
        if openings != [()]:
            return self._through(openings)
        if not has_options:
            return []
        # It wants something before it shows a menu: the size, or else the instance.
        self._opening = ["{size}"]
        if (sized := self._openings()) != [()] and (ways := self._through(sized)):
            return ways
        self._opening, self._runs = [], 0
        return self._through(openings)

    def _openings(self) -> list[Path]:
        return list(self._paths(Feed(self._feeds[0].form), (), ()))

    def _through(self, openings: list[Path]) -> list[WayIn]:
        ways: dict[Path, WayIn] = {}
        for opening in dict.fromkeys(it[:at] for at in range(_DEEPEST, -1, -1) for it in openings):
            if not any(path[: len(opening)] == opening for path in ways):
                ways |= self._solving(opening)
        parents = {path[:at] for path in ways for at in range(len(path))}
        stuck = (it for it in openings if it and it[:-1] in parents and it not in {*parents, *ways})
        self.dead_ends = [self._way(self._feeds[0], it, ()) for it in stuck]
        return [way for path, way in ways.items() if path]

    def by_name(self) -> list[WayIn]:
        """Programs that take the name of an algorithm, as an argument or on a line; or else some
        other word, such as `y`, that they compare an answer with."""
        ways, text = [], self._sender.source.all_text
        answers = (it for name in _ASKED.findall(text) for it in compared_with(name, text))
        words = algorithms_in(text) or [it for it in dict.fromkeys(answers) if it.isalpha()]
        for word in (it for it in words if " " not in it):
            feeds = []
            for feed in self._candidates.feeds():
                for before, after in ((f"{word} ", ""), ("", f" {word}")):
                    typed = feed._replace(lines=before + feed.lines + after)
                    passed = feed._replace(arguments=before + feed.arguments + after)
                    feeds.append(passed if feed.arguments else typed)
            ways.append(WayIn(None, [fed(PROGRAM, it) for it in feeds], {"menu": word}, word))
        return ways

    def _solving(self, opening: Path) -> dict[Path, WayIn]:
        variants = self._candidates.in_each_variant(WayIn(None, [fed(PROGRAM, self._feeds[0])]))
        goals = [it.options for it in islice(variants, 2)] or [{}]
        for options, feed in product(goals, list(self._feeds)):
            paths = self._paths(feed, opening, ())
            tried = list(islice(paths, 2))
            if any(
                self._answers(replace(self._candidate(feed, opening, it), options=options))
                for it in tried
            ):
                self._feeds.sort(key=lambda it: it != feed)
                return {opening + it: self._way(feed, opening, it) for it in [*tried, *paths]}
        return {}

    def _paths(self, feed: Feed, before: Path, after: Path) -> Iterator[Path]:
        """Each way to answer the menus that are still to come, after `feed` if that has lines."""
        if self._runs > _MOST_RUNS or self._strikes > _MOST_STRIKES:
            return
        sent = self._send(self._candidate(feed, before, after, leave=False), first_only=True)
        menus = _menus_in(str(value_at(sent.reply, "printed")) if sent.reply else "")
        depth = len(before) + len(after)
        if depth >= min(len(menus), _DEEPEST):
            yield after
            return
        for key, words in menus[depth]:
            if _LEAVING.search(words):
                self._leaving = [key]
            elif not _ITS_OWN_PUZZLE.search(words):
                yield from self._paths(feed, before, (*after, (key, words)))

    def _answers(self, candidate: Candidate) -> bool:
        probe = self._sender.setup.probes(candidate.options)[1]
        return self._sender.fitter.best(candidate, {probe: self._send(candidate)}).evidence > 0

    def _send(self, candidate: Candidate, first_only: bool = False) -> Attempt:
        probe, patience = (
            self._sender.setup.probes(candidate.options)[1],
            self._sender.source.patience,
        )
        try:
            sent = self._sender.send(candidate, probe, patience, first_only=first_only)
        except CannotStart:  # Trying it without a menu will say why.
            self._runs = _MOST_RUNS
            sent = Attempt(Run("", "error"))
        self._runs += 1
        self._strikes += sent.reply is None or sent.run.status == "timeout"
        return sent

    def _candidate(self, feed: Feed, before: Path, after: Path, leave: bool = True) -> Candidate:
        keys = [[key for key, _ in path] for path in (before, after)]
        words = [*self._opening, *keys[0], feed.lines, *keys[1], *(self._leaving if leave else ())]
        return fed(PROGRAM, feed._replace(lines=" ".join(words).strip()))

    def _way(self, feed: Feed, before: Path, after: Path) -> WayIn:
        keys, titles = zip(*(before + after or [("", "")]), strict=True)
        return WayIn(
            None,
            [self._candidate(feed, before, after)],
            {"menu": ",".join(keys)},
            ", ".join(titles),
        )


def _menus_in(output: str) -> list[Menu]:
    """Runs of options that count up. A menu that comes round again is the same one."""
    menus: list[list[tuple[str, str]]] = []
    for line in lines_of(output[:5000]):
        _, *pieces = _OPTION.split(line)
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        for key, words in (it for it in pairs if not _OF_A_MARK.search(it[1])):
            if not (menus and int(key) == int(menus[-1][-1][0]) + 1):
                if menus and key == "0" and _LEAVING.search(words):
                    menus[-1].append((key, words))
                    continue
                menus.append([])
            menus[-1].append((key, re.split(r"  |\t", words.strip())[0][:40]))
    # Numbered prompts, as for the rows of a grid, all say the same.
    real = (
        it
        for it in menus
        if it[0][0] in "01"
        and len({wording(words) for _, words in it}) > 1
        and len(it) <= _MOST_OPTIONS
    )
    return list(dict.fromkeys(map(tuple, real)))
