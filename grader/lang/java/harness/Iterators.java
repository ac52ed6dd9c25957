package etude.harness;

import java.util.ArrayList;
import java.util.Vector;
import jdk.internal.misc.Unsafe;

/** Finds the list and the place of an iterator, which no method tells. */
final class Iterators {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Those whose lists move their items. Their list iterators extend them. */
    private static final Iterators[] KNOWN = {new Iterators(new ArrayList<>().iterator()), new Iterators(new Vector<>().iterator())};

    private final Class<?> type;
    private final long listOffset;
    private final long cursorOffset;

    private Iterators(Object sample) {
        type = sample.getClass();
        listOffset = UNSAFE.objectFieldOffset(type, "this$0");
        cursorOffset = UNSAFE.objectFieldOffset(type, "cursor");
    }

    /** Charges adding or removing an item where an iterator stands. */
    static void shift(Object iterator) {
        for (Iterators known : KNOWN) {
            if (known.type.isInstance(iterator)) {
                Costs.shift(UNSAFE.getReference(iterator, known.listOffset), UNSAFE.getInt(iterator, known.cursorOffset));
            }
        }
    }
}
