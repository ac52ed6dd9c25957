package etude.harness;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reports a solution's calls, lines and variables. trace.go inserts the calls of its public methods. */
public final class Trace {
    /** Each value is cut short by itself, so that a long one hides no other. */
    static final int SHOWN = 40;

    private static final int VARIABLE_LENGTH = 1000;
    private static final int MOST_WRITTEN = 8 << 20; // arguments are written out at each call, so large ones end a trace sooner
    private static final int MOST_KEPT = 2_000_000; // lines whose variables are kept in case of a crash

    // As in lang.Trace.
    static long lines;
    static long from;

    private static final Map<String, Object> STATIC_FIELDS = new LinkedHashMap<>();
    private static List<Object> offered = new ArrayList<>(); // the name and the value of each variable of the next line
    private static boolean keepsVariables = true;
    private static Call running;
    private static Throwable reported;
    private static long written;
    private static long passed;
    private static long reached;
    private static boolean cut;

    private Trace() {}

    /** A call that has not yet returned. */
    private static final class Call {
        final Call caller = running;
        Object receiver;
        Object[] args;
        long digest; // 0 unless it was reported
        int line;
        List<Object> variables = new ArrayList<>();
        Map<String, String> told = Map.of();
    }

    static boolean isOn() {
        return !cut && Meter.isRunning() && Meter.steps() >= from;
    }

    private static Event describe(Object receiver, Object[] values, int line) {
        Event event = new Event(line);
        for (int i = -1; i < values.length; i++) {
            String whole = Printer.write(i < 0 ? receiver : values[i], MOST_WRITTEN) + ",";
            written += whole.length();
            for (int at = 0; at < whole.length(); at++) {
                event.digest = (event.digest ^ whole.charAt(at)) * 0x100000001b3L;
            }
            if (i >= 0) {
                event.text += (i > 0 ? ", " : "") + Printer.clip(whole.substring(0, whole.length() - 1), SHOWN);
            }
        }
        if (written > MOST_WRITTEN && lines == 0) {
            Meter.outOfSteps();
        }
        return event;
    }

    public static void enter(String name, Object receiver, Object[] args, int line) {
        running = new Call();
        running.receiver = receiver;
        running.args = args;
        if (isOn()) {
            Event event = describe(receiver, args, line);
            event.name = name;
            running.digest = event.digest;
            event.send('c');
        }
    }

    public static void leave(Object result, int line) {
        leave(new Object[] {result}, line);
    }

    public static void leave(int line) {
        leave(new Object[0], line);
    }

    private static void leave(Object[] results, int line) {
        Call call = running;
        if (call != null && isOn()) {
            if (lines > 0) {
                tellVariables(call);
            }
            Event event = describe(null, results, line);
            event.changed = call.digest != 0 && describe(call.receiver, call.args, 0).digest != call.digest;
            event.send('r');
        }
        running = call == null ? null : call.caller;
    }

    public static void thrown(Throwable exception) {
        Call call = running;
        running = call == null ? null : call.caller;
        if (call == null || !Meter.isRunning() || exception instanceof VirtualMachineError) { // there is no room to tell of those
            return;
        }
        if (exception != reported && !cut) {
            reported = exception;
            call.told = Map.of();
            List<StackTraceElement> frames = Faults.frames(exception);
            if (keepsVariables && !frames.isEmpty() && !frames.get(0).getMethodName().startsWith("<")) { // a constructor's are not known
                tellVariables(call);
            }
            new Event(call.line).send('z');
        }
        if (isOn()) {
            Event event = new Event(0);
            event.name = exception.getClass().getName();
            event.send('r');
        }
    }

    public static void variable(Object value, String name) {
        if (keepsVariables) {
            offered.add(name);
            offered.add(value);
        }
    }

    public static void variable(int value, String name) {
        variable(keepsVariables ? (Object) value : null, name);
    }

    public static void variable(long value, String name) {
        variable(keepsVariables ? (Object) value : null, name);
    }

    public static void variable(double value, String name) {
        variable(keepsVariables ? (Object) value : null, name);
    }

    public static void variable(float value, String name) {
        variable(keepsVariables ? (Object) value : null, name);
    }

    public static void variable(boolean value, String name) {
        variable((Object) value, name);
    }

    public static void variable(char value, String name) {
        variable((Object) value, name);
    }

    public static void variable(byte value, String name) {
        variable((Object) value, name);
    }

    public static void variable(short value, String name) {
        variable((Object) value, name);
    }

    /** Says that a line is about to run, with the variables that were just offered. */
    public static void reach(int line) {
        boolean hasVariables = keepsVariables;
        keepsVariables = lines > 0 ? isOn() : ++passed < MOST_KEPT;
        if (!hasVariables || running == null) {
            return;
        }
        List<Object> old = running.variables;
        running.variables = offered;
        running.line = line;
        offered = old;
        offered.clear();
        if (lines == 0 || !isOn()) {
            return;
        }
        cut = ++reached > lines || written > MOST_WRITTEN;
        if (!cut) {
            tellVariables(running);
        }
        new Event(cut ? 0 : line).send(cut ? 'x' : 'n');
    }

    /** Returns a call's variables, and then its object's fields one by one. */
    private static Map<String, Object> variables(Call call) {
        Map<String, Object> all = new LinkedHashMap<>();
        for (int i = 0; i + 1 < call.variables.size(); i += 2) {
            all.put((String) call.variables.get(i), call.variables.get(i + 1));
        }
        Object object = all.remove("this");
        for (Field field : object == null ? List.<Field>of() : Members.of(object.getClass())) {
            try {
                all.put(all.containsKey(field.getName()) ? "this." + field.getName() : field.getName(), field.get(object));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return all;
    }

    /** Reports those that are not as they were last told. */
    private static void tellVariables(Call call) {
        Map<String, Object> variables = variables(call);
        Map<String, String> now = new HashMap<>();
        for (String name : call.told.keySet()) {
            if (!variables.containsKey(name)) {
                tell(name, "");
            }
        }
        for (Map.Entry<String, Object> variable : variables.entrySet()) {
            String text = Printer.brief(variable.getValue(), VARIABLE_LENGTH);
            now.put(variable.getKey(), text);
            if (!text.equals(call.told.get(variable.getKey()))) {
                tell(variable.getKey(), text);
            }
        }
        call.told = now;
    }

    private static void tell(String name, String text) {
        Event event = new Event(0);
        event.name = name;
        event.text = text;
        event.digest = text.hashCode();
        event.send('v');
    }

    /** Notes a static field that has been read. */
    public static void field(Object value, String name) {
        if (lines > 0) {
            STATIC_FIELDS.put(name, value);
        }
    }

    /** Returns the name under which the running call knows an object, or null. */
    static String nameOf(Object value) {
        for (Map<String, Object> scope : List.of(running == null ? STATIC_FIELDS : variables(running), STATIC_FIELDS)) {
            for (Map.Entry<String, Object> variable : scope.entrySet()) {
                if (variable.getValue() == value) {
                    return variable.getKey();
                }
            }
        }
        return null;
    }
}
