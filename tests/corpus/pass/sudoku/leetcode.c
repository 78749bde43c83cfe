bool fits(char** board, int r, int c, char num) {
    for (int i = 0; i < 9; i++) {
        int br = r - r % 3 + i / 3, bc = c - c % 3 + i % 3;
        if ((i != c && board[r][i] == num) || (i != r && board[i][c] == num)) return false;
        if ((br != r || bc != c) && board[br][bc] == num) return false;
    }
    return true;
}

bool fill(char** board) {
    int row = -1, col = -1, fewest = 10;
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) {
            int count = 0;
            if (board[r][c] != '.') {
                if (!fits(board, r, c, board[r][c])) return false;
                continue;
            }
            for (char num = '1'; num <= '9'; num++) if (fits(board, r, c, num)) count++;
            if (count < fewest) { row = r; col = c; fewest = count; }
        }
    if (row < 0) return true;
    for (char num = '1'; num <= '9'; num++) {
        board[row][col] = num;
        if (fits(board, row, col, num) && fill(board)) return true;
    }
    board[row][col] = '.';
    return false;
}

void solveSudoku(char** board, int boardSize, int* boardColSize) { fill(board); }
