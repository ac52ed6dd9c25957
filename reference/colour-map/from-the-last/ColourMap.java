import java.util.List;

public class ColourMap {
    /** Colours the countries from the last to the first, which can take a very different number of tries. */
    public static int[] colourMap(List<List<Integer>> neighbours, int k) {
        int[] colours = new int[neighbours.size()];
        if (!paintFrom(colours.length - 1, neighbours, k, colours)) {
            throw new IllegalArgumentException("there are too few colours");
        }
        return colours;
    }

    static boolean paintFrom(int country, List<List<Integer>> neighbours, int k, int[] colours) {
        if (country < 0) {
            return true;
        }
        for (colours[country] = 0; colours[country] < k; colours[country]++) {
            boolean fits = neighbours.get(country).stream().noneMatch(other -> other > country && colours[other] == colours[country]);
            if (fits && paintFrom(country - 1, neighbours, k, colours)) {
                return true;
            }
        }
        return false;
    }
}
