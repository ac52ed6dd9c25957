public class Check {
    /** Accepts any subsequence of both a and b that is no shorter than want. */
    public static void check(String a, String b, String got, String want) {
        if (!isSubsequence(got, a)) {
            throw new IllegalArgumentException("that is not a subsequence of a");
        }
        if (!isSubsequence(got, b)) {
            throw new IllegalArgumentException("that is not a subsequence of b");
        }
        if (got.length() < want.length()) {
            throw new IllegalArgumentException(
                    "that has length " + got.length() + ", but there is one of length " + want.length());
        }
    }

    static boolean isSubsequence(String part, String whole) {
        int found = 0;
        for (char letter : whole.toCharArray()) {
            if (found < part.length() && part.charAt(found) == letter) {
                found++;
            }
        }
        return found == part.length();
    }
}
