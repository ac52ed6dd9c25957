import java.util.List;

public class Sudoku4 {
    /** Returns every solution of a 4 by 4 sudoku, in any order. A 0 in board marks an empty cell. */
    public static List<int[][]> sudoku4(int[][] board) {
        throw new UnsupportedOperationException("not implemented");
    }
}
