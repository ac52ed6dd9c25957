import java.util.Arrays;
import java.util.Collections;
import java.util.List;

public class MinMaxTuple {
    public record Result(long[] smallest, long[] largest) {}

    /** The library already compares arrays in dictionary order. */
    public static Result minMax(List<long[]> tuples) {
        return new Result(Collections.min(tuples, Arrays::compare), Collections.max(tuples, Arrays::compare));
    }
}
