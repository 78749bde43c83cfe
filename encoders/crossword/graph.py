"""Words of one length as a minimal layered graph, whose paths spell exactly those words."""

from collections import defaultdict
from typing import NamedTuple

from encoders.crossword.words import Table


class Graph(NamedTuple):
    nodes: int
    """Node 0 is the end of every path, and the last node the start."""
    edges: list[tuple[int, int, int, int]]
    """Source, position in the word, letter and target."""


def word_graph(table: Table) -> Graph:
    """Prefixes with the same endings share a node."""
    nodes, edges = 1, []
    node_of = dict.fromkeys(map(tuple, table.tolist()), 0)
    for position in reversed(range(table.shape[1])):
        exits = defaultdict(list)
        for prefix, node in node_of.items():
            exits[prefix[:-1]].append((prefix[-1], node))
        layer: dict[tuple[tuple[int, int], ...], int] = {}
        node_of = {
            prefix: layer.setdefault(tuple(ways), nodes + len(layer))
            for prefix, ways in exits.items()
        }
        nodes += len(layer)
        edges += [
            (node, position, letter, target)
            for ways, node in layer.items()
            for letter, target in ways
        ]
    return Graph(nodes, edges)
