import java.util.ArrayList;
import java.util.List;

public class Game24 {
    /** The exact value top / bottom, with the text that makes it. */
    record Term(int top, int bottom, String text) {}

    /** Returns an expression worth 24 that uses each card once. */
    public static String game24(int[] cards) {
        List<Term> terms = new ArrayList<>();
        for (int card : cards) {
            terms.add(new Term(card, 1, String.valueOf(card)));
        }
        String text = solve(terms);
        if (text == null) {
            throw new IllegalArgumentException("these cards cannot make 24");
        }
        return text;
    }

    /** Joins two of the terms in every way, which leaves a smaller puzzle. Returns null if none works. */
    static String solve(List<Term> terms) {
        if (terms.size() == 1) {
            Term last = terms.get(0);
            return last.top == 24 * last.bottom ? last.text : null;
        }
        for (int j = 0; j < terms.size(); j++) {
            for (int i = 0; i < j; i++) {
                List<Term> rest = new ArrayList<>(terms);
                rest.remove(j);
                for (Term joined : joins(terms.get(i), terms.get(j))) {
                    rest.set(i, joined);
                    String text = solve(rest);
                    if (text != null) {
                        return text;
                    }
                }
            }
        }
        return null;
    }

    /** Returns every term that one operator makes from x and y. */
    static List<Term> joins(Term x, Term y) {
        int a = x.top, b = x.bottom, c = y.top, d = y.bottom;
        List<Term> terms = new ArrayList<>();
        terms.add(new Term(a * d + c * b, b * d, "(" + x.text + " + " + y.text + ")"));
        terms.add(new Term(a * d - c * b, b * d, "(" + x.text + " - " + y.text + ")"));
        terms.add(new Term(c * b - a * d, b * d, "(" + y.text + " - " + x.text + ")"));
        terms.add(new Term(a * c, b * d, "(" + x.text + " * " + y.text + ")"));
        if (c != 0) {
            terms.add(new Term(a * d, b * c, "(" + x.text + " / " + y.text + ")"));
        }
        if (a != 0) {
            terms.add(new Term(c * b, d * a, "(" + y.text + " / " + x.text + ")"));
        }
        return terms;
    }
}
