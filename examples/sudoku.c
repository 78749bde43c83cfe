/* A 9x9 sudoku solver as a program: one line on standard input, the answer on standard output.
 *
 *     cc -O2 -o sudoku examples/sudoku.c
 *     compare validate sudoku cmd:./sudoku
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char grid[128];
static unsigned rows[9], columns[9], boxes[9]; /* bit v is set if the value v is there */
static unsigned long work;

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

static bool fits(int cell, int value) {
    return !((rows[cell / 9] | columns[cell % 9] | boxes[box_of(cell)]) >> value & 1);
}

static void toggle(int cell, int value) {
    rows[cell / 9] ^= 1u << value;
    columns[cell % 9] ^= 1u << value;
    boxes[box_of(cell)] ^= 1u << value;
}

/* The empty cell with the fewest candidates, or -1 if the grid is full. */
static int tightest_cell(void) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81; cell++) {
        if (grid[cell] != '.') continue;
        int count = 0;
        for (int value = 1; value <= 9; value++) count += fits(cell, value);
        if (count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    return best;
}

static bool search(void) {
    int cell = tightest_cell();
    if (cell < 0) return true;
    for (int value = 1; value <= 9; value++) {
        if (!fits(cell, value)) continue;
        work++;
        grid[cell] = (char)('0' + value);
        toggle(cell, value);
        if (search()) return true;
        toggle(cell, value);
    }
    grid[cell] = '.';
    return false;
}

/* False if two givens clash. */
static bool place_givens(void) {
    for (int cell = 0; cell < 81; cell++) {
        if (grid[cell] == '.') continue;
        if (!fits(cell, grid[cell] - '0')) return false;
        toggle(cell, grid[cell] - '0');
    }
    return true;
}

int main(void) {
    if (scanf("%127s", grid) != 1 || strlen(grid) != 81 || strspn(grid, ".123456789") != 81) {
        fputs("expected 81 cells, each a dot or a digit from 1 to 9\n", stderr);
        return 2;
    }
    puts(place_givens() && search() ? grid : "unsolvable");
    fprintf(stderr, "work=%lu\n", work);
    return 0;
}
