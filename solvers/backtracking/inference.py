"""Looking ahead. Given the variables that just lost candidates, name one left with none, if any."""

from collections.abc import Callable, Sequence

from solvers.backtracking.state import OPEN, State

Inference = Callable[[State, Sequence[int]], int | None]


def no_inference(state: State, narrowed: Sequence[int]) -> int | None:
    """A variable without candidates goes unnoticed until its turn comes."""
    return None


def forward_check(state: State, narrowed: Sequence[int]) -> int | None:
    for variable in narrowed:
        if not state.domains[variable]:
            return variable
    return None


def arc_consistency(state: State, narrowed: Sequence[int]) -> int | None:
    """AC-3 over a queue of variables. The smallest goes first, as it prunes the most."""
    waiting = dict.fromkeys(narrowed)
    while waiting:
        source = min(waiting, key=state.sizes.__getitem__)
        if not state.domains[source]:
            return source
        del waiting[source]
        mark = len(state.trail)
        _revise_neighbours(state, source)
        waiting.update(dict.fromkeys(state.trail[mark:]))
    return None


def _revise_neighbours(state: State, source: int) -> None:
    """Take from each neighbour the values that no candidate of `source` goes with."""
    own, domain = state.variables[source], state.domains[source]
    if not own.crossings and state.sizes[source] > 1:
        return
    cause = state.explain(source)
    for other, position, other_position in own.crossings:
        if state.values[other] == OPEN:
            supported = 0
            for letter, words in state.variables[other].letters[other_position].items():
                if domain & own.letters[position].get(letter, 0):
                    supported |= words
            state.keep(other, supported, source, cause)
    if state.sizes[source] == 1:
        state.reserve(source, domain, cause)


INFERENCES: dict[str, Inference] = {
    "none": no_inference,
    "forward": forward_check,
    "ac3": arc_consistency,
}
