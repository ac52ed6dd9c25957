import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;

public class KnightMoves {
    record Square(int row, int column) {}

    static final int[][] JUMPS = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};

    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            String[] board = new String[in.nextInt()];
            in.nextInt(); // the number of columns
            for (int row = 0; row < board.length; row++) {
                board[row] = in.next();
            }
            System.out.println(fewestMoves(board));
        }
    }

    static int fewestMoves(String[] board) {
        return walk(board, find(board, 'K'), new HashSet<>());
    }

    /** Tries every route that does not come back to one of its own squares. */
    static int walk(String[] board, Square here, Set<Square> onRoute) {
        if (board[here.row].charAt(here.column) == 'T') {
            return onRoute.size();
        }
        int fewest = -1;
        onRoute.add(here);
        for (Square next : landings(board, here)) {
            int moves = onRoute.contains(next) ? -1 : walk(board, next, onRoute);
            if (moves >= 0 && (fewest < 0 || moves < fewest)) {
                fewest = moves;
            }
        }
        onRoute.remove(here);
        return fewest;
    }

    /** Returns the square that shows letter. */
    static Square find(String[] board, char letter) {
        int row = 0;
        while (board[row].indexOf(letter) < 0) {
            row++;
        }
        return new Square(row, board[row].indexOf(letter));
    }

    /** Returns the squares that the knight reaches in one move. */
    static List<Square> landings(String[] board, Square from) {
        List<Square> found = new ArrayList<>();
        for (int[] jump : JUMPS) {
            int r = from.row + jump[0], c = from.column + jump[1];
            if (r >= 0 && r < board.length && c >= 0 && c < board[r].length() && board[r].charAt(c) != '#') {
                found.add(new Square(r, c));
            }
        }
        return found;
    }
}
