public class CommonSubsequence {
    /** Tries both ways at every mismatch. */
    public static String commonSubsequence(String a, String b) {
        return longest(a, b, 0, 0);
    }

    static String longest(String a, String b, int i, int j) {
        if (i == a.length() || j == b.length()) {
            return "";
        }
        if (a.charAt(i) == b.charAt(j)) {
            return a.charAt(i) + longest(a, b, i + 1, j + 1);
        }
        String first = longest(a, b, i, j + 1), second = longest(a, b, i + 1, j);
        return first.length() >= second.length() ? first : second;
    }
}
