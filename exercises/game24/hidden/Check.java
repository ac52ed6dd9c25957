import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

public class Check {
    static final int LONGEST = 200;

    /** Accepts any expression that uses each card once and is worth exactly 24. */
    public static void check(List<Integer> cards, String got, String want) {
        if (got.length() > LONGEST) {
            throw new IllegalArgumentException("the expression is longer than " + LONGEST + " characters");
        }
        for (int c : got.codePoints().toArray()) {
            if ("0123456789+-*/() ".indexOf(c) < 0) {
                throw new IllegalArgumentException(
                        "'" + Character.toString(c) + "' is not allowed: use only the cards, + - * /, round brackets and spaces");
            }
        }
        List<String> tokens = Pattern.compile("[0-9]+|[^ ]").matcher(got).results().map(match -> match.group()).toList();
        // Checking the cards first keeps every number in the arithmetic small.
        checkCards(cards.stream().map(String::valueOf).toList(), tokens);
        Deque<String> unread = new ArrayDeque<>(tokens);
        Fraction value = sum(unread);
        if (!unread.isEmpty()) {
            throw expected("an operator", unread);
        }
        if (value.top != 24 * value.bottom) {
            throw new IllegalArgumentException("the expression is worth " + value + ", not 24");
        }
    }

    static void checkCards(List<String> dealt, List<String> tokens) {
        List<String> left = new ArrayList<>(dealt);
        for (String token : tokens) {
            if (Character.isDigit(token.charAt(0)) && !left.remove(token)) {
                throw new IllegalArgumentException(
                        token + (dealt.contains(token) ? " is used more often than it was dealt" : " is not one of the cards"));
            }
        }
        if (!left.isEmpty()) {
            throw new IllegalArgumentException("the card " + left.get(0) + " is not used");
        }
    }

    /** A fraction in lowest terms, with a positive bottom. */
    record Fraction(long top, long bottom) {
        Fraction {
            if (bottom == 0) {
                throw new IllegalArgumentException("the expression divides by zero");
            }
            long common = BigInteger.valueOf(top).gcd(BigInteger.valueOf(bottom)).longValue() * Long.signum(bottom);
            top /= common;
            bottom /= common;
        }

        Fraction apply(String operator, Fraction other) {
            return switch (operator) {
                case "+" -> new Fraction(top * other.bottom + other.top * bottom, bottom * other.bottom);
                case "-" -> new Fraction(top * other.bottom - other.top * bottom, bottom * other.bottom);
                case "*" -> new Fraction(top * other.top, bottom * other.bottom);
                default -> new Fraction(top * other.bottom, bottom * other.top);
            };
        }

        @Override
        public String toString() {
            return bottom == 1 ? String.valueOf(top) : top + "/" + bottom;
        }
    }

    // Each of these three works out its part of the expression as it takes the tokens.

    static Fraction sum(Deque<String> tokens) {
        Fraction value = product(tokens);
        while ("+".equals(tokens.peek()) || "-".equals(tokens.peek())) {
            value = value.apply(tokens.pop(), product(tokens));
        }
        return value;
    }

    static Fraction product(Deque<String> tokens) {
        Fraction value = operand(tokens);
        while ("*".equals(tokens.peek()) || "/".equals(tokens.peek())) {
            value = value.apply(tokens.pop(), operand(tokens));
        }
        return value;
    }

    static Fraction operand(Deque<String> tokens) {
        if (!tokens.isEmpty() && Character.isDigit(tokens.peek().charAt(0))) {
            return new Fraction(Long.parseLong(tokens.pop()), 1);
        }
        take("(", "a card or an opening bracket", tokens);
        Fraction value = sum(tokens);
        take(")", "an operator or a closing bracket", tokens);
        return value;
    }

    static void take(String token, String what, Deque<String> tokens) {
        if (!token.equals(tokens.peek())) {
            throw expected(what, tokens);
        }
        tokens.pop();
    }

    static IllegalArgumentException expected(String what, Deque<String> tokens) {
        String found = tokens.isEmpty() ? "the expression ends" : "found '" + tokens.peek() + "'";
        return new IllegalArgumentException(found + " where " + what + " should be");
    }
}
