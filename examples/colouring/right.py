"""Backtracking, from the node with most neighbours down."""

import networkx as nx


def solve(nodes, edges, colours):
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(edges)

    def extend(painted, waiting):
        if not waiting:
            return [painted[node] for node in graph]
        node, *rest = waiting
        for colour in set(range(colours)) - {painted.get(other) for other in graph[node]}:
            if whole := extend({**painted, node: colour}, rest):
                return whole
        return None

    return extend({}, sorted(graph, key=graph.degree, reverse=True))
