import java.util.ArrayList;
import java.util.List;

public class Sudoku4 {
    /** Returns every solution of the board. */
    public static List<int[][]> sudoku4(int[][] board) {
        List<int[][]> solutions = new ArrayList<>();
        solve(board, 0, solutions);
        return solutions;
    }

    /** Adds every way to finish the board from this cell on. Cells are numbered in reading order. */
    static void solve(int[][] board, int cell, List<int[][]> solutions) {
        if (cell == 16) {
            // A copy of every row, since the search goes on changing the board.
            solutions.add(new int[][] {board[0].clone(), board[1].clone(), board[2].clone(), board[3].clone()});
            return;
        }
        int row = cell / 4, column = cell % 4;
        if (board[row][column] != 0) {
            solve(board, cell + 1, solutions);
            return;
        }
        for (int digit = 1; digit <= 4; digit++) {
            if (fits(board, row, column, digit)) {
                board[row][column] = digit;
                solve(board, cell + 1, solutions);
                board[row][column] = 0;
            }
        }
    }

    /** Tells whether digit is missing from the cell's row, column and box. */
    static boolean fits(int[][] board, int row, int column, int digit) {
        int top = row - row % 2, left = column - column % 2;
        for (int i = 0; i < 4; i++) {
            if (board[row][i] == digit || board[i][column] == digit || board[top + i / 2][left + i % 2] == digit) {
                return false;
            }
        }
        return true;
    }
}
