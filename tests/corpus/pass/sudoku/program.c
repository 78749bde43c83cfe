#include <stdio.h>

int fits(int board[9][9], int r, int c, int num) {
    for (int i = 0; i < 9; i++) {
        int br = r - r % 3 + i / 3, bc = c - c % 3 + i % 3;
        if ((i != c && board[r][i] == num) || (i != r && board[i][c] == num)) return 0;
        if ((br != r || bc != c) && board[br][bc] == num) return 0;
    }
    return 1;
}

int solve(int board[9][9]) {
    int row = -1, col = -1, fewest = 10;
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) {
            int count = 0;
            if (board[r][c] != 0) {
                if (!fits(board, r, c, board[r][c])) return 0;
                continue;
            }
            for (int num = 1; num <= 9; num++) if (fits(board, r, c, num)) count++;
            if (count < fewest) { row = r; col = c; fewest = count; }
        }
    if (row < 0) return 1;
    for (int num = 1; num <= 9; num++) {
        board[row][col] = num;
        if (fits(board, row, col, num) && solve(board)) return 1;
    }
    board[row][col] = 0;
    return 0;
}

int main(void) {
    int board[9][9];
    printf("Enter the puzzle: ");
    for (int i = 0; i < 81; i++) scanf("%d", &board[i / 9][i % 9]);
    if (!solve(board)) puts("No solution exists");
    else for (int i = 0; i < 81; i++) printf("%d%c", board[i / 9][i % 9], i % 9 == 8 ? '\n' : ' ');
    return 0;
}
