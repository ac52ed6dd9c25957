public class SudokuCount {
    /** Returns how many solutions the board has. */
    public static int countSolutions(int[][] board) {
        return count(board, 0);
    }

    /** Returns the number of ways to finish the board from this cell on. Cells are numbered in reading order. */
    static int count(int[][] board, int cell) {
        while (cell < 81 && board[cell / 9][cell % 9] != 0) {
            cell++;
        }
        if (cell == 81) {
            return 1;
        }
        int row = cell / 9, column = cell % 9, total = 0;
        for (int digit = 1; digit <= 9; digit++) {
            if (fits(board, row, column, digit)) {
                board[row][column] = digit;
                total += count(board, cell + 1);
                board[row][column] = 0;
            }
        }
        return total;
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
