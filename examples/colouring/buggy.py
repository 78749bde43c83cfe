"""Takes a greedy colouring's word for it that there are too few colours."""

import networkx as nx


def solve(nodes, edges, colours):
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(edges)
    painted = nx.greedy_color(graph, strategy="largest_first")
    return [painted[node] for node in graph] if max(painted.values()) < colours else None
