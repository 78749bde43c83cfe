import sys
from pathlib import Path


def units(i):
    return {i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3}


PEERS = [[j for j in range(81) if j != i and units(i) & units(j)] for i in range(81)]

stack = [list("".join(Path(sys.argv[1]).read_text().split()))]
while stack:
    cells = stack.pop()
    seen = [{cells[j] for j in PEERS[i]} - {"."} for i in range(81)]
    if any(cells[i] in seen[i] for i in range(81)):
        continue
    if "." not in cells:
        print("".join(cells))
        break
    i = max((i for i in range(81) if cells[i] == "."), key=lambda i: len(seen[i]))
    stack += [[*cells[:i], num, *cells[i + 1 :]] for num in sorted(set("123456789") - seen[i])]
else:
    print("unsolvable")
