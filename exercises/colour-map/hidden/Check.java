public class Check {
    /** Accepts any list of the k colours, one for each country, in which neighbours differ. */
    public static void check(int[][] neighbours, int k, long[] got, long[] want) {
        if (got.length != neighbours.length) {
            throw new IllegalArgumentException("the list has length " + got.length + ", not " + neighbours.length);
        }
        for (int country = 0; country < got.length; country++) {
            long colour = got[country];
            if (colour < 0 || colour >= k) {
                throw new IllegalArgumentException(
                        "country " + country + " has colour " + colour + ", but the colours are 0 to " + (k - 1));
            }
            for (int other : neighbours[country]) {
                if (got[other] == colour) {
                    throw new IllegalArgumentException(
                            "the neighbours " + country + " and " + other + " both have colour " + colour);
                }
            }
        }
    }
}
