public class Sudoku9 {
    /** Fills the cells in reading order. */
    public static int[][] sudoku9(int[][] board) {
        if (!solve(board, 0)) {
            throw new IllegalArgumentException("the board has no solution");
        }
        return board;
    }

    static boolean solve(int[][] board, int cell) {
        if (cell == 81) {
            return true;
        }
        int row = cell / 9, column = cell % 9;
        if (board[row][column] != 0) {
            return solve(board, cell + 1);
        }
        for (int digit = 1; digit <= 9; digit++) {
            if (fits(board, row, column, digit)) {
                board[row][column] = digit;
                if (solve(board, cell + 1)) {
                    return true;
                }
                board[row][column] = 0;
            }
        }
        return false;
    }

    /** Tells whether digit is missing from the cell's row, column and box. */
    static boolean fits(int[][] board, int row, int column, int digit) {
        int top = row - row % 3, left = column - column % 3;
        for (int i = 0; i < 9; i++) {
            if (board[row][i] == digit || board[i][column] == digit || board[top + i / 3][left + i % 3] == digit) {
                return false;
            }
        }
        return true;
    }
}
