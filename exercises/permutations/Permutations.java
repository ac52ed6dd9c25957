import java.util.List;

public class Permutations {
    /** Returns, in any order, every number of the given length that can be made from digits without using one twice. */
    public static List<Integer> permutations(int[] digits, int length) {
        throw new UnsupportedOperationException("not implemented");
    }
}
