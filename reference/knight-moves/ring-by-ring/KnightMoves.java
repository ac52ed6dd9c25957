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

    /** Grows the set of reached squares by one move at a time. */
    static int fewestMoves(String[] board) {
        Square target = find(board, 'T');
        List<Square> ring = List.of(find(board, 'K'));
        Set<Square> seen = new HashSet<>(ring);
        for (int moves = 0; !ring.isEmpty(); moves++) {
            if (ring.contains(target)) {
                return moves;
            }
            ring = ring.stream().flatMap(here -> landings(board, here).stream()).filter(seen::add).toList();
        }
        return -1;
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
