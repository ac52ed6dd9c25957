public class NQueens {
    /** Fills the board row by row, and never puts a queen on an attacked square. */
    public static int nQueens(String[] board) {
        int n = board.length;
        return ways(board, 0, new boolean[n], new boolean[2 * n], new boolean[2 * n]);
    }

    /** The three arrays mark the columns and the two kinds of diagonal that hold a queen. */
    static int ways(String[] board, int row, boolean[] columns, boolean[] rising, boolean[] falling) {
        if (row == board.length) {
            return 1;
        }
        int count = 0;
        for (int column = 0; column < board.length; column++) {
            // Each stays the same along its diagonal. Adding the length keeps the second from being negative.
            int up = row + column, down = row - column + board.length;
            if (board[row].charAt(column) == '#' || columns[column] || rising[up] || falling[down]) {
                continue;
            }
            columns[column] = rising[up] = falling[down] = true;
            count += ways(board, row + 1, columns, rising, falling);
            columns[column] = rising[up] = falling[down] = false;
        }
        return count;
    }
}
