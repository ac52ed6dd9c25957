package etude.harness;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs inside a solution's process. It is told everything by its first request, which job.go writes.
 * What it runs has no lambdas and no joining of strings by invokedynamic, as either would double its start.
 */
public final class Runner {
    private Runner() {}

    public static void main(String[] args) throws ReflectiveOperationException, IOException {
        // A jar has only one entry.
        if (args.length > 0 && args[0].equals("compile")) {
            Compiler.serve();
        } else if (args.length > 0) {
            Warmup.run();
        } else {
            serve();
        }
    }

    private static void serve() throws ReflectiveOperationException, IOException {
        Thread.setDefaultUncaughtExceptionHandler(new Faults());
        Wire.receive();
        long steps = Wire.readLong();
        Chance.start(Wire.readLong());
        if (Wire.readBoolean()) {
            readTrace();
        }
        Map<String, byte[]> classes = new HashMap<>();
        for (int i = Wire.readInt(); i > 0; i--) {
            classes.put(Wire.readString(), Wire.readBytes());
        }
        String program = Wire.readString();
        if (program.isEmpty()) {
            new Calls(classes).serve(steps);
        } else {
            new Program(classes, program).serve(steps);
        }
    }

    private static void readTrace() {
        Trace.lines = Wire.readLong();
        Trace.from = Wire.readLong();
        Board.size = Wire.readInt();
        Board.isMaze = Wire.readBoolean();
        Sampler.every = Wire.readLong();
        Meter.isSampled = Sampler.every > 0;
        for (int i = Wire.readInt(); i > 0; i--) {
            Sampler.FIRST_LINES.put(Wire.readString(), Wire.readInt());
        }
    }
}
