"""The travelling salesman. An answer is the cities in order, counted from 0 and beginning with 0.

`parse` reads the TSPLIB files that give points in the plane (EUC_2D).
"""

from itertools import pairwise, permutations
from math import dist


def parse(text):
    head, _, body = text.partition("NODE_COORD_SECTION")
    if "EUC_2D" not in head:
        raise ValueError("only EDGE_WEIGHT_TYPE: EUC_2D is read")
    rows = [line.split() for line in body.partition("EOF")[0].strip().splitlines()]
    return {"cities": [[float(x), float(y)] for _, x, y in rows]}


def generate(random, size):
    return {"cities": [[random.randint(0, 99), random.randint(0, 99)] for _ in range(size + 2)]}


def distance(instance, one, other):
    """TSPLIB rounds each to the nearest whole number."""
    return int(dist(instance["cities"][one], instance["cities"][other]) + 0.5)


def check(instance, answer):
    if sorted(answer) != list(range(len(instance["cities"]))):
        return "each city must be visited once"
    return None if answer[0] == 0 else "the tour must begin at city 0"


def cost(instance, answer):
    return sum(distance(instance, *leg) for leg in pairwise([*answer, 0]))


def model(instance, model):
    cities = range(len(instance["cities"]))
    used = {leg: model.new_bool_var("") for leg in permutations(cities, 2)}
    model.add_circuit([(*leg, taken) for leg, taken in used.items()])
    model.minimize(sum(distance(instance, *leg) * taken for leg, taken in used.items()))
    return [sum(to * used[city, to] for to in cities if to != city) for city in cities]


def decode(instance, following):
    """The model gives the city that follows each one."""
    tour = [0]
    while following[tour[-1]] != 0 and len(tour) < len(following):
        tour.append(following[tour[-1]])
    return tour
