import java.util.*;

public class Program {
    static boolean fits(int[][] board, int r, int c, int num) {
        for (int i = 0; i < 9; i++) {
            int br = r - r % 3 + i / 3, bc = c - c % 3 + i % 3;
            if ((i != c && board[r][i] == num) || (i != r && board[i][c] == num)) return false;
            if ((br != r || bc != c) && board[br][bc] == num) return false;
        }
        return true;
    }

    static boolean solve(int[][] board) {
        int row = -1, col = -1, fewest = 10;
        for (int r = 0; r < 9; r++)
            for (int c = 0; c < 9; c++) {
                int count = 0;
                if (board[r][c] != 0) {
                    if (!fits(board, r, c, board[r][c])) return false;
                    continue;
                }
                for (int num = 1; num <= 9; num++) if (fits(board, r, c, num)) count++;
                if (count < fewest) { row = r; col = c; fewest = count; }
            }
        if (row < 0) return true;
        for (int num = 1; num <= 9; num++) {
            board[row][col] = num;
            if (fits(board, row, col, num) && solve(board)) return true;
        }
        board[row][col] = 0;
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[][] board = new int[9][9];
        for (int i = 0; i < 81; i++) board[i / 9][i % 9] = in.nextInt();
        if (!solve(board)) System.out.println("No solution");
        else for (int[] row : board) System.out.println(Arrays.toString(row));
    }
}
