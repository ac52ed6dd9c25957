public class WordBreak {
    /** Tries every way to cut the text. */
    public static boolean wordBreak(String text, String[] words) {
        if (text.isEmpty()) {
            return true;
        }
        for (String word : words) {
            if (text.startsWith(word) && wordBreak(text.substring(word.length()), words)) {
                return true;
            }
        }
        return false;
    }
}
