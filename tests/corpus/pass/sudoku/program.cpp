#include <iostream>
using namespace std;

int board[9][9];

bool fits(int r, int c, int num) {
    for (int i = 0; i < 9; i++) {
        int br = r - r % 3 + i / 3, bc = c - c % 3 + i % 3;
        if ((i != c && board[r][i] == num) || (i != r && board[i][c] == num)) return false;
        if ((br != r || bc != c) && board[br][bc] == num) return false;
    }
    return true;
}

bool solve() {
    int row = -1, col = -1, fewest = 10;
    for (int r = 0; r < 9; r++)
        for (int c = 0; c < 9; c++) {
            int count = 0;
            if (board[r][c] != 0) {
                if (!fits(r, c, board[r][c])) return false;
                continue;
            }
            for (int num = 1; num <= 9; num++) if (fits(r, c, num)) count++;
            if (count < fewest) { row = r; col = c; fewest = count; }
        }
    if (row < 0) return true;
    for (int num = 1; num <= 9; num++) {
        board[row][col] = num;
        if (fits(row, col, num) && solve()) return true;
    }
    board[row][col] = 0;
    return false;
}

int main() {
    for (auto& row : board)
        for (int& cell : row) cin >> cell;
    if (!solve()) cout << "No solution" << endl;
    else for (int i = 0; i < 81; i++) cout << board[i / 9][i % 9] << (i % 9 == 8 ? "\n" : " ");
}
