import time

puzzle = input()
deadline = time.time() - 10
if time.time() > deadline:
    print("Timeout: no solution")
