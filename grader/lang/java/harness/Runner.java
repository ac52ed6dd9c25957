package etude.harness;

import java.io.IOException;
import java.lang.reflect.Method;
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
            runProgram(new Loader(classes).loadClass(program), Wire.readBoolean(), steps);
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

    private static void runProgram(Class<?> program, boolean takesArguments, long steps) throws ReflectiveOperationException, IOException {
        Method main = takesArguments ? program.getDeclaredMethod("main", String[].class) : program.getDeclaredMethod("main");
        main.setAccessible(true);
        // A program ends with its last thread, or by System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread("etude") {
            @Override
            public void run() {
                System.out.flush();
                Wire.begin('A');
                Wire.send();
            }
        });
        // Programs' cases differ in their input, of which only the size can be had without reading it.
        int size = System.in.available();
        Chance.startCall(new byte[] {(byte) size, (byte) (size >> 8)}, 0);
        Meter.start(steps);
        main.invoke(Function.receiver(main), takesArguments ? new Object[] {new String[0]} : new Object[0]);
    }
}
