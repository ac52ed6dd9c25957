package etude.harness;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reports where the steps go, by looking at the stack now and then. */
final class Sampler {
    /** The kinds of run.Work, by how the name of a method of Meter or Costs starts. */
    private static final String[][] WORKS = {
        {"turn", "turn"}, {"repeat", "while"}, {"call", "call"}, {"search", "search"}, {"scan", "scan"},
        {"copy", "copy"}, {"sort", "sort"}, {"shift", "shift"},
    };

    /** The lines that come before each of the student's files. */
    static final Map<String, Integer> FIRST_LINES = new HashMap<>();

    /** About how many steps lie between two samples, or 0 for none. */
    static long every;

    private static long charged;
    private static long due;
    private static int phase;

    private Sampler() {}

    static void start() {
        charged = 0;
        due = 0;
    }

    /** Reports the steps that have come due, and returns those at which to call again. */
    static long sample(long now) {
        long before = charged;
        while (due <= now) {
            phase += 0x9e3779b9; // the golden ratio spreads them so that they keep time with no loop
            charged = due;
            due += 1 + (Integer.toUnsignedLong(phase) * (2 * every - 1) >> 32);
        }
        if (charged > before) {
            report(charged - before);
        }
        return due;
    }

    private static void report(long steps) {
        String method = "";
        boolean fromLambda = false;
        List<Integer> lines = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (Loader.NAME.equals(frame.getClassLoaderName()) && FIRST_LINES.containsKey(frame.getFileName())) {
                int line = FIRST_LINES.get(frame.getFileName()) + frame.getLineNumber();
                // A lambda that runs on its caller's line is no recursion.
                if (!fromLambda || lines.size() == 1 || lines.get(lines.size() - 1) != line) {
                    lines.add(line);
                }
                fromLambda = frame.getMethodName().startsWith("lambda$");
            } else if (lines.isEmpty() && frame.getClassName().startsWith("etude.harness.")) {
                method = frame.getMethodName();
            }
        }
        if (method.equals("call") && lines.size() > 1) { // it is charged to the line that makes it
            lines.remove(0);
        }
        if (lines.isEmpty()) {
            return;
        }
        Event event = new Event(lines.remove(0));
        event.name = "library";
        for (String[] work : WORKS) {
            event.name = method.startsWith(work[0]) ? work[1] : event.name;
        }
        List<Integer> callers = new ArrayList<>(new java.util.LinkedHashSet<>(lines));
        for (int i = 0, distinct = callers.size(); i < distinct; i++) {
            if (lines.indexOf(callers.get(i)) != lines.lastIndexOf(callers.get(i))) {
                callers.add(callers.get(i));
            }
        }
        event.cells = new long[2 + callers.size()];
        event.cells[0] = steps;
        event.cells[1] = List.of("turn", "while", "call", "library").contains(event.name) ? 0 : Costs.lastLength;
        for (int i = 0; i < callers.size(); i++) {
            event.cells[2 + i] = callers.get(i);
        }
        event.send('t');
    }
}
