"""Graph colouring, with a SAT model too. An answer is each node's colour, from 0."""

import networkx as nx


def generate(random, size):
    graph = nx.gnp_random_graph(size, random.uniform(0.2, 0.7), seed=random)
    return {"nodes": size, "edges": list(graph.edges), "colours": random.randint(2, 4)}


def check(instance, answer):
    if len(answer) != instance["nodes"] or not set(answer) <= set(range(instance["colours"])):
        return "each node needs one of the colours"
    for one, other in instance["edges"]:
        if answer[one] == answer[other]:
            return f"the neighbours {one} and {other} have the same colour"
    return None


def model(instance, model):
    colour = [model.new_int_var(0, instance["colours"] - 1, "") for _ in range(instance["nodes"])]
    for one, other in instance["edges"]:
        model.add(colour[one] != colour[other])
    return colour


def clauses(instance, cnf):
    colours = range(instance["colours"])
    colour = [cnf.choice(colours) for _ in range(instance["nodes"])]
    for one, other in instance["edges"]:
        for shared in colours:
            cnf.clause([-colour[one][shared], -colour[other][shared]])
    return colour
