from itertools import permutations


def no_repeats(boxes):
    seen = []
    for b, box in enumerate(boxes):
        for k, num in enumerate(box):
            if num != 0:
                seen += [
                    ("row", b // 3 * 3 + k // 3, num),
                    ("col", b % 3 * 3 + k % 3, num),
                    ("box", b, num),
                ]
    return len(seen) == len(set(seen))


def solve(boxes, b=0):
    """boxes holds the nine 3x3 boxes, each as a list of nine numbers."""
    if b == 9:
        return boxes
    missing = [num for num in range(1, 10) if num not in boxes[b]]
    for order in permutations(missing):
        digits = list(order)
        box = [num if num != 0 else digits.pop() for num in boxes[b]]
        attempt = [*boxes[:b], box, *boxes[b + 1 :]]
        if no_repeats(attempt):
            result = solve(attempt, b + 1)
            if result:
                return result
    return None
