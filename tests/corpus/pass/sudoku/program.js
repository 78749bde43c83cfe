function fits(board, r, c, num) {
    for (let i = 0; i < 9; i++) {
        let br = r - r % 3 + Math.floor(i / 3), bc = c - c % 3 + i % 3;
        if ((i !== c && board[r][i] === num) || (i !== r && board[i][c] === num)) return false;
        if ((br !== r || bc !== c) && board[br][bc] === num) return false;
    }
    return true;
}

function solve(board) {
    let row = -1, col = -1, fewest = 10;
    for (let r = 0; r < 9; r++)
        for (let c = 0; c < 9; c++) {
            let count = 0;
            if (board[r][c] !== 0) {
                if (!fits(board, r, c, board[r][c])) return false;
                continue;
            }
            for (let num = 1; num <= 9; num++) if (fits(board, r, c, num)) count++;
            if (count < fewest) { row = r; col = c; fewest = count; }
        }
    if (row < 0) return true;
    for (let num = 1; num <= 9; num++) {
        board[row][col] = num;
        if (fits(board, row, col, num) && solve(board)) return true;
    }
    board[row][col] = 0;
    return false;
}

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const puzzle = lines.map((line) => line.split(" ").map(Number));
console.log(solve(puzzle) ? puzzle.map((row) => row.join(" ")).join("\n") : "No solution");
