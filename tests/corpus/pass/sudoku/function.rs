fn fits(board: &[[u8; 9]; 9], r: usize, c: usize, num: u8) -> bool {
    (0..9)
        .flat_map(|i| [(r, i), (i, c), (r / 3 * 3 + i / 3, c / 3 * 3 + i % 3)])
        .all(|(i, j)| (i, j) == (r, c) || board[i][j] != num)
}

pub fn solve(board: &mut [[u8; 9]; 9]) -> bool {
    let cells = (0..81).map(|i| (i / 9, i % 9));
    if cells.clone().any(|(r, c)| board[r][c] != 0 && !fits(board, r, c, board[r][c])) {
        return false;
    }
    let empty = cells.filter(|&(r, c)| board[r][c] == 0);
    let best = empty.min_by_key(|&(r, c)| (1..=9).filter(|&n| fits(board, r, c, n)).count());
    let Some((r, c)) = best else { return true };
    for num in 1..=9 {
        board[r][c] = num;
        if fits(board, r, c, num) && solve(board) {
            return true;
        }
    }
    board[r][c] = 0;
    false
}
