public class ColourMap {
    /** Colours the whole map before looking at any border. */
    public static int[] colourMap(int[][] neighbours, int k) {
        int[] colours = new int[neighbours.length];
        if (!paintFrom(0, neighbours, k, colours)) {
            throw new IllegalArgumentException("there are too few colours");
        }
        return colours;
    }

    static boolean paintFrom(int country, int[][] neighbours, int k, int[] colours) {
        if (country == neighbours.length) {
            return isValid(neighbours, colours);
        }
        for (int colour = 0; colour < k; colour++) {
            colours[country] = colour;
            if (paintFrom(country + 1, neighbours, k, colours)) {
                return true;
            }
        }
        return false;
    }

    static boolean isValid(int[][] neighbours, int[] colours) {
        for (int country = 0; country < neighbours.length; country++) {
            for (int other : neighbours[country]) {
                if (colours[other] == colours[country]) {
                    return false;
                }
            }
        }
        return true;
    }
}
