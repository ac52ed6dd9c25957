package etude.harness;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** Reports an exception that nothing has caught, in any thread, and ends the process. */
public final class Faults implements Thread.UncaughtExceptionHandler {
    private static final int MAX_FRAMES = 4;
    private static final int MESSAGE_LENGTH = 2000;

    /** Is given up when memory has run out, so that there is some for the report. */
    private byte[] spare = new byte[256 << 10];

    private record Place(String file, int line) {}

    Faults() {}

    /** Comes before a call that a solution may not make. */
    public static void refuse(String name) {
        report("build", name + " is not allowed, since steps must be counted", places(new Throwable()));
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        spare = null;
        while ((thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError) && thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        if (thrown instanceof OutOfMemoryError) {
            Wire.quit('M');
        }
        System.out.flush();
        String name = thrown.getClass().getSimpleName();
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        String text = message.isEmpty() ? name : name + ": " + message.substring(0, Math.min(message.length(), MESSAGE_LENGTH));
        if (thrown instanceof StackOverflowError) {
            text = name + ": the calls never reach a base case";
        } else if (thrown instanceof Decoder.Overflow) {
            text = message;
        }
        report(cause(thrown, message) + " " + name, text, places(thrown));
    }

    /** Returns one of the causes of package lang. */
    private static String cause(Throwable thrown, String message) {
        if (thrown instanceof UnsupportedOperationException && message.startsWith("not implemented")) {
            return "todo";
        } else if (thrown instanceof IndexOutOfBoundsException) {
            return "range";
        } else if (thrown instanceof NullPointerException) {
            return "nil";
        } else if (thrown instanceof ArithmeticException && message.contains("by zero")) {
            return "zero";
        }
        return thrown instanceof StackOverflowError ? "stack" : "crash";
    }

    /** Returns the solution's own, innermost first. */
    static List<StackTraceElement> frames(Throwable thrown) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (Loader.NAME.equals(frame.getClassLoaderName()) && frame.getFileName() != null) {
                frames.add(frame);
            }
        }
        return frames;
    }

    private static List<Place> places(Throwable thrown) {
        List<Place> places = new ArrayList<>();
        for (StackTraceElement frame : frames(thrown)) {
            boolean isNew = places.size() < MAX_FRAMES;
            for (Place place : places) {
                isNew = isNew && !(place.line == frame.getLineNumber() && place.file.equals(frame.getFileName()));
            }
            if (isNew) {
                places.add(new Place(frame.getFileName(), frame.getLineNumber()));
            }
        }
        return places;
    }

    static void report(String cause, String text, String file, int line) {
        report(cause, text, line > 0 ? List.of(new Place(file, line)) : List.of());
    }

    private static void report(String cause, String text, List<Place> places) {
        synchronized (Wire.class) {
            Wire.room = Integer.MAX_VALUE;
            Wire.begin('F');
            Wire.putList(4);
            Wire.putString(cause);
            Wire.putString(text);
            Wire.putList(places.size());
            for (Place place : places) {
                Wire.putList(3);
                Wire.putString(place.file);
                Wire.putLong(place.line);
                Wire.putLong(0);
            }
            Wire.putString("");
            Wire.sendLast();
        }
    }
}
