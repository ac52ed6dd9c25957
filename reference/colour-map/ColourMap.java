import java.util.Arrays;

public class ColourMap {
    static final int BLANK = -1;

    /** Colours the countries in order, and goes back when no colour fits. */
    public static int[] colourMap(int[][] neighbours, int k) {
        int[] colours = new int[neighbours.length];
        Arrays.fill(colours, BLANK);
        if (!paintFrom(0, neighbours, k, colours)) {
            throw new IllegalArgumentException("there are too few colours");
        }
        return colours;
    }

    static boolean paintFrom(int country, int[][] neighbours, int k, int[] colours) {
        if (country == neighbours.length) {
            return true;
        }
        for (int colour = 0; colour < k; colour++) {
            if (fits(colour, neighbours[country], colours)) {
                colours[country] = colour;
                if (paintFrom(country + 1, neighbours, k, colours)) {
                    return true;
                }
                colours[country] = BLANK;
            }
        }
        return false;
    }

    static boolean fits(int colour, int[] others, int[] colours) {
        for (int other : others) {
            if (colours[other] == colour) {
                return false;
            }
        }
        return true;
    }
}
