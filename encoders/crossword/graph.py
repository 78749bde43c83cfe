"""Words of one length as a minimal layered graph, whose paths spell exactly those words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class Edge(NamedTuple):
    source: int
    position: int
    letter: str
    target: int


class Graph(NamedTuple):
    nodes: int
    """Node 0 is the end of every path, and the last node the start."""
    edges: list[Edge]


def word_graph(words: Sequence[str]) -> Graph:
    """From distinct, sorted words. Prefixes with the same endings share a node."""
    nodes, edges = 1, []
    node_of = dict.fromkeys(words, 0)
    for position in reversed(range(len(words[0]))):
        exits = defaultdict(list)
        for prefix, node in node_of.items():
            exits[prefix[:-1]].append((prefix[-1], node))
        layer: dict[tuple[tuple[str, int], ...], int] = {}
        node_of = {
            prefix: layer.setdefault(tuple(ways), nodes + len(layer))
            for prefix, ways in exits.items()
        }
        nodes += len(layer)
        edges += [
            Edge(node, position, letter, target)
            for ways, node in layer.items()
            for letter, target in ways
        ]
    return Graph(nodes, edges)
