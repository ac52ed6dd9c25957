public class Sudoku9 {
    /** Tests every digit in every empty cell at each turn; the last cell wins a tie. */
    public static int[][] sudoku9(int[][] board) {
        if (!solve(board)) {
            throw new IllegalArgumentException("the board has no solution");
        }
        return board;
    }

    static boolean solve(int[][] board) {
        int best = -1, fewest = 9;
        for (int cell = 0; cell < 81; cell++) {
            if (board[cell / 9][cell % 9] == 0) {
                int count = 0;
                for (int digit = 1; digit <= 9; digit++) {
                    count += fits(board, cell / 9, cell % 9, digit) ? 1 : 0;
                }
                if (count <= fewest) {
                    best = cell;
                    fewest = count;
                }
            }
        }
        if (best < 0) {
            return true;
        }
        for (int digit = 9; digit >= 1; digit--) {
            if (fits(board, best / 9, best % 9, digit)) {
                board[best / 9][best % 9] = digit;
                if (solve(board)) {
                    return true;
                }
                board[best / 9][best % 9] = 0;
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
