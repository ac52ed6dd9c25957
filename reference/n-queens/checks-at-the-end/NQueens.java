public class NQueens {
    /** Puts a queen in every row before looking for attacks. */
    public static int nQueens(String[] board) {
        return ways(board, 0, new int[board.length]);
    }

    static int ways(String[] board, int row, int[] queens) {
        if (row == board.length) {
            return isSafe(queens) ? 1 : 0;
        }
        int count = 0;
        for (int column = 0; column < board.length; column++) {
            if (board[row].charAt(column) == '.') {
                queens[row] = column;
                count += ways(board, row + 1, queens);
            }
        }
        return count;
    }

    static boolean isSafe(int[] queens) {
        for (int row = 0; row < queens.length; row++) {
            for (int above = 0; above < row; above++) {
                if (queens[above] == queens[row] || Math.abs(queens[above] - queens[row]) == row - above) {
                    return false;
                }
            }
        }
        return true;
    }
}
