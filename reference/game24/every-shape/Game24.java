import java.util.ArrayList;
import java.util.List;

public class Game24 {
    record Term(int top, int bottom, String text) {}

    /** Tries every order of the cards with every way to bracket them. */
    public static String game24(List<Integer> cards) {
        for (int a = 0; a < 4; a++) {
            for (int b = 0; b < 3; b++) {
                for (int c = 0; c < 2; c++) {
                    List<Integer> left = new ArrayList<>(cards);
                    for (Term term : expressions(List.of(left.remove(a), left.remove(b), left.remove(c), left.get(0)))) {
                        if (term.top == 24 * term.bottom) {
                            return term.text;
                        }
                    }
                }
            }
        }
        throw new IllegalArgumentException("these cards cannot make 24");
    }

    static List<Term> expressions(List<Integer> cards) {
        if (cards.size() == 1) {
            return List.of(new Term(cards.get(0), 1, cards.get(0).toString()));
        }
        List<Term> terms = new ArrayList<>();
        for (int cut = 1; cut < cards.size(); cut++) {
            for (Term x : expressions(cards.subList(0, cut))) {
                for (Term y : expressions(cards.subList(cut, cards.size()))) {
                    terms.add(new Term(x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom, "(" + x.text + "+" + y.text + ")"));
                    terms.add(new Term(x.top * y.bottom - y.top * x.bottom, x.bottom * y.bottom, "(" + x.text + "-" + y.text + ")"));
                    terms.add(new Term(x.top * y.top, x.bottom * y.bottom, "(" + x.text + "*" + y.text + ")"));
                    if (y.top != 0) {
                        terms.add(new Term(x.top * y.bottom, x.bottom * y.top, "(" + x.text + "/" + y.text + ")"));
                    }
                }
            }
        }
        return terms;
    }
}
