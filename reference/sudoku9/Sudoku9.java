import java.util.ArrayList;
import java.util.List;

public class Sudoku9 {
    /** An empty cell, with the digits that fit in it. */
    record Choice(int row, int column, List<Integer> digits) {}

    /** Fills in the board and returns it. */
    public static int[][] sudoku9(int[][] board) {
        if (!solve(board)) {
            throw new IllegalArgumentException("the board has no solution");
        }
        return board;
    }

    /** Fills the board, or leaves it as it was and returns false. */
    static boolean solve(int[][] board) {
        Choice choice = choose(board);
        if (choice == null) {
            return true;
        }
        for (int digit : choice.digits) {
            board[choice.row][choice.column] = digit;
            if (solve(board)) {
                return true;
            }
        }
        board[choice.row][choice.column] = 0;
        return false;
    }

    /** Returns the empty cell with the fewest candidates, where a guess is most likely right, or null if there is none. */
    static Choice choose(int[][] board) {
        Choice best = null;
        for (int row = 0; row < 9; row++) {
            for (int column = 0; column < 9; column++) {
                if (board[row][column] != 0) {
                    continue;
                }
                List<Integer> digits = candidates(board, row, column);
                if (best == null || digits.size() < best.digits.size()) {
                    best = new Choice(row, column, digits);
                }
                if (digits.size() <= 1) {
                    return best; // nothing to guess, so look no further
                }
            }
        }
        return best;
    }

    /** Returns the digits missing from the cell's row, column and box. */
    static List<Integer> candidates(int[][] board, int row, int column) {
        int top = row - row % 3, left = column - column % 3;
        boolean[] taken = new boolean[10];
        for (int i = 0; i < 9; i++) {
            taken[board[row][i]] = true;
            taken[board[i][column]] = true;
            taken[board[top + i / 3][left + i % 3]] = true;
        }
        List<Integer> digits = new ArrayList<>();
        for (int digit = 1; digit <= 9; digit++) {
            if (!taken[digit]) {
                digits.add(digit);
            }
        }
        return digits;
    }
}
