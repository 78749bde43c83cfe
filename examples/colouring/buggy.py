"""Gives each node the first colour that is free, and never goes back on a choice."""

import networkx as nx


def solve(nodes, edges, colours):
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(edges)
    painted = {}
    for node in graph:
        free = set(range(colours)) - {painted.get(other) for other in graph[node]}
        if not free:
            return None
        painted[node] = min(free)
    return list(painted.values())
