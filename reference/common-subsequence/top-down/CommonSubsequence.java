import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class CommonSubsequence {
    /** Recurses, with a memo on the two positions. */
    public static String commonSubsequence(String a, String b) {
        return longest(a, b, 0, 0, new HashMap<>());
    }

    static String longest(String a, String b, int i, int j, Map<List<Integer>, String> memo) {
        if (i == a.length() || j == b.length()) {
            return "";
        }
        if (a.charAt(i) == b.charAt(j)) {
            return a.charAt(i) + longest(a, b, i + 1, j + 1, memo);
        }
        List<Integer> key = List.of(i, j);
        if (!memo.containsKey(key)) {
            String first = longest(a, b, i, j + 1, memo), second = longest(a, b, i + 1, j, memo);
            memo.put(key, first.length() >= second.length() ? first : second);
        }
        return memo.get(key);
    }
}
