public class CommonSubsequence {
    /** Returns a longest string that is a subsequence of both a and b. If several are equally long, any will do. */
    public static String commonSubsequence(String a, String b) {
        throw new UnsupportedOperationException("not implemented");
    }
}
