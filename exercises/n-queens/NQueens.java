public class NQueens {
    /**
     * Returns how many ways there are to put board.length queens on the board so that no two attack each other.
     * '.' is free and '#' is a hole.
     */
    public static int nQueens(String[] board) {
        throw new UnsupportedOperationException("not implemented");
    }
}
