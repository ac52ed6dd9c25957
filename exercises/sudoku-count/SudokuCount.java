public class SudokuCount {
    /** Returns how many solutions a 9 by 9 sudoku has. A 0 in board marks an empty cell. */
    public static int countSolutions(int[][] board) {
        throw new UnsupportedOperationException("not implemented");
    }
}
