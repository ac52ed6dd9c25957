import java.util.HashMap;
import java.util.Map;

public class WordBreak {
    /** Tells whether text can be cut into words, working out each position only once. */
    public static boolean wordBreak(String text, String[] words) {
        return breaks(text, words, 0, new HashMap<>());
    }

    /** Tells whether the text from position start on can be cut into words. */
    static boolean breaks(String text, String[] words, int start, Map<Integer, Boolean> memo) {
        if (start == text.length()) {
            return true;
        }
        if (!memo.containsKey(start)) {
            boolean found = false;
            for (String word : words) {
                found = found || text.startsWith(word, start) && breaks(text, words, start + word.length(), memo);
            }
            memo.put(start, found);
        }
        return memo.get(start);
    }
}
