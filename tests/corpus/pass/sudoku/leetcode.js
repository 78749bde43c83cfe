function fits(board, r, c, num) {
    for (let i = 0; i < 9; i++) {
        let br = r - r % 3 + Math.floor(i / 3), bc = c - c % 3 + i % 3;
        if ((i !== c && board[r][i] === num) || (i !== r && board[i][c] === num)) return false;
        if ((br !== r || bc !== c) && board[br][bc] === num) return false;
    }
    return true;
}

function solveSudoku(board) {
    let row = -1, col = -1, fewest = 10;
    for (let r = 0; r < 9; r++)
        for (let c = 0; c < 9; c++) {
            let count = 0;
            if (board[r][c] !== ".") {
                if (!fits(board, r, c, board[r][c])) return false;
                continue;
            }
            for (const num of "123456789") if (fits(board, r, c, num)) count++;
            if (count < fewest) { row = r; col = c; fewest = count; }
        }
    if (row < 0) return true;
    for (const num of "123456789") {
        board[row][col] = num;
        if (fits(board, row, col, num) && solveSudoku(board)) return true;
    }
    board[row][col] = ".";
    return false;
}

module.exports = solveSudoku;
