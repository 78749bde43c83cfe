class Slot:
    def __init__(self, row, col, direction, length):
        self.row = row
        self.col = col
        self.direction = direction
        self.length = length
        self.word = None

    def cells(self):
        if self.direction == "across":
            return [(self.row, self.col + i) for i in range(self.length)]
        return [(self.row + i, self.col) for i in range(self.length)]


def solve(slots, words):
    letters = {
        cell: ch for s in slots if s.word for cell, ch in zip(s.cells(), s.word, strict=False)
    }
    used = {s.word for s in slots}
    options = {
        s: [
            w
            for w in words
            if len(w) == s.length
            and w not in used
            and all(letters.get(cell, ch) == ch for cell, ch in zip(s.cells(), w, strict=False))
        ]
        for s in slots
        if s.word is None
    }
    if not options:
        return True
    slot = min(options, key=lambda s: len(options[s]))
    for word in options[slot]:
        slot.word = word
        if solve(slots, words):
            return True
    slot.word = None
    return False
