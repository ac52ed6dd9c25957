public class SortInPlace {
    /** Moves each number leftwards until the one before it is no larger. */
    public static void sortInPlace(long[] numbers) {
        for (int i = 1; i < numbers.length; i++) {
            long number = numbers[i];
            int place = i;
            for (; place > 0 && numbers[place - 1] > number; place--) {
                numbers[place] = numbers[place - 1];
            }
            numbers[place] = number;
        }
    }
}
