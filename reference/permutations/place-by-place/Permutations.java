import java.util.List;

public class Permutations {
    /** Makes all the numbers one digit longer in each round. */
    public static List<Integer> permutations(List<Integer> digits, int length) {
        List<String> texts = List.of("");
        for (int place = 0; place < length; place++) {
            texts = texts.stream()
                    .flatMap(text -> digits.stream().map(String::valueOf).filter(digit -> !text.contains(digit)).map(text::concat))
                    .toList();
        }
        return texts.stream().map(Integer::valueOf).toList();
    }
}
