package etude.harness;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Runs a solution's main: once, or for one input after another if rerun.go allows that. */
final class Program {
    private final Map<String, byte[]> classes;
    private final String name;
    private final boolean takesArguments = Wire.readBoolean();
    private final boolean mayRerun = Wire.readBoolean();

    private volatile boolean isRerun;

    Program(Map<String, byte[]> classes, String name) {
        this.classes = classes;
        this.name = name;
    }

    void serve(long steps) throws ReflectiveOperationException, IOException {
        // A program ends with its last thread, or by System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread("etude") {
            @Override
            public void run() {
                if (isRerun) {
                    disown();
                }
                System.out.flush();
                Wire.begin('A');
                Wire.send();
            }
        });
        if (!mayRerun) {
            runMain(steps);
            return;
        }
        FileInputStream in = new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        };
        FileOutputStream out = new LastingOutput(FileDescriptor.out);
        FileOutputStream err = new LastingOutput(FileDescriptor.err);
        while (true) {
            // These are made as System makes its own.
            System.setIn(new BufferedInputStream(in));
            System.setOut(new PrintStream(new BufferedOutputStream(out), true, StandardCharsets.UTF_8));
            System.setErr(new PrintStream(new BufferedOutputStream(err), true, StandardCharsets.UTF_8));
            runMain(steps);
            if (isRerun && Hashes.wereDrawn()) {
                disown();
            }
            System.out.flush();
            Wire.begin('R');
            Wire.send();
            Wire.receive();
            steps = Wire.readLong();
            in.getChannel().position(0);
            isRerun = true;
        }
    }

    private void runMain(long steps) throws ReflectiveOperationException, IOException {
        Loader loader = new Loader(classes);
        Class<?> program = loader.loadClass(name);
        Method main = takesArguments ? program.getDeclaredMethod("main", String[].class) : program.getDeclaredMethod("main");
        main.setAccessible(true);
        // Programs' cases differ in their input, of which only the size can be had without reading it.
        int size = System.in.available();
        Chance.startCall(new byte[] {(byte) size, (byte) (size >> 8)}, 0);
        if (isRerun) {
            Costs.startCall();
            Hashes.watch(loader, classes.keySet());
        }
        Meter.start(steps);
        main.invoke(Function.receiver(main), takesArguments ? new Object[] {new String[0]} : new Object[0]);
    }

    /** Fails a run that might have gone otherwise in a fresh process, which then decides it. */
    private static void disown() {
        Runtime.getRuntime().halt(1);
    }

    /** Stays open for the next run. The stream above it refuses to write once it is closed. */
    private static final class LastingOutput extends FileOutputStream {
        LastingOutput(FileDescriptor descriptor) {
            super(descriptor);
        }

        @Override
        public void close() {}
    }
}
