public class Sudoku9 {
    /**
     * Returns a solution of a 9 by 9 sudoku. A 0 in board marks an empty cell.
     * Throws IllegalArgumentException if it has none.
     */
    public static int[][] sudoku9(int[][] board) {
        throw new UnsupportedOperationException("not implemented");
    }
}
