import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Scanner;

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

    /** Visits the squares nearest first, so that each is reached by a shortest route. */
    static int fewestMoves(String[] board) {
        Square start = find(board, 'K');
        Map<Square, Integer> moves = new HashMap<>(Map.of(start, 0));
        Queue<Square> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Square here = queue.remove();
            for (Square next : landings(board, here)) {
                if (!moves.containsKey(next)) {
                    moves.put(next, moves.get(here) + 1);
                    queue.add(next);
                }
            }
        }
        return moves.getOrDefault(find(board, 'T'), -1);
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
