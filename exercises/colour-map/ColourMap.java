public class ColourMap {
    /**
     * Returns a colour from 0 to k - 1 for each country, so that no two neighbours have the same one.
     * Throws IllegalArgumentException if k colours are not enough.
     */
    public static int[] colourMap(int[][] neighbours, int k) {
        throw new UnsupportedOperationException("not implemented");
    }
}
