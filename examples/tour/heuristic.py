"""Go to the nearest city each time, then reverse any stretch of the tour that shortens it."""

from itertools import combinations

from tour import distance


def solve(instance):
    n = len(instance["cities"])
    far = [[distance(instance, one, other) for other in range(n)] for one in range(n)]
    tour, left = [0], set(range(1, n))
    while left:
        tour.append(min(left, key=far[tour[-1]].__getitem__))
        left.remove(tour[-1])
    improved = True
    while improved:
        improved = False
        for first, last in combinations(range(1, n), 2):
            a, b, c, d = tour[first - 1], tour[first], tour[last], tour[(last + 1) % n]
            if far[a][c] + far[b][d] < far[a][b] + far[c][d]:
                tour[first : last + 1] = reversed(tour[first : last + 1])
                improved = True
    return tour
