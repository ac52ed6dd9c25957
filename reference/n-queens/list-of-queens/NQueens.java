import java.util.ArrayList;
import java.util.List;

public class NQueens {
    /** Compares each square with the queens in the rows above. */
    public static int nQueens(List<String> board) {
        return ways(board, new ArrayList<>());
    }

    /** Counts the ways to go on, given the column of the queen in each row so far. */
    static int ways(List<String> board, List<Integer> queens) {
        int row = queens.size();
        if (row == board.size()) {
            return 1;
        }
        int count = 0;
        for (int column = 0; column < board.size(); column++) {
            if (isSafe(queens, column) && board.get(row).charAt(column) == '.') {
                queens.add(column);
                count += ways(board, queens);
                queens.remove(row);
            }
        }
        return count;
    }

    static boolean isSafe(List<Integer> queens, int column) {
        for (int row = 0; row < queens.size(); row++) {
            int apart = Math.abs(queens.get(row) - column);
            if (apart == 0 || apart == queens.size() - row) {
                return false;
            }
        }
        return true;
    }
}
