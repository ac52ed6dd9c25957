package etude.harness;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Answers calls of a solution's functions, or of its class. */
final class Calls {
    private static final int PROMPT_ANSWERS = 1000; // run.PromptAnswers
    private static final int MESSAGE_LENGTH = 1000;

    private final boolean observesArguments = Wire.readBoolean();
    private final boolean observesPrinted = Wire.readBoolean();
    private final List<String> raises = new ArrayList<>();
    private final List<Function> functions = new ArrayList<>();
    private final List<Shape> recorded = new ArrayList<>(); // the inputs of the class that a generator is given
    private final String recorder;
    private final Map<String, byte[]> classes;

    private Object object;

    Calls(Map<String, byte[]> classes) {
        this.classes = classes;
        List<Shape> shapes = new ArrayList<>();
        for (int i = Wire.readInt(); i > 0; i--) {
            raises.add(Wire.readString());
        }
        for (int i = Wire.readInt(); i > 0; i--) {
            functions.add(new Function(shapes));
        }
        recorder = Wire.readString();
        for (int i = Wire.readInt(); i > 0; i--) {
            recorded.add(Shape.read(shapes));
        }
    }

    /** Ends only with the process. */
    void serve(long startSteps) throws ReflectiveOperationException, IOException {
        load(startSteps);
        while (true) {
            Wire.receive();
            if (Wire.in.length == 0) {
                load(startSteps);
                continue;
            }
            Meter.start(Wire.readLong());
            Meter.stop();
            Wire.room = Wire.readLong();
            int count = Wire.readInt();
            Chance.startCall(Wire.in, Wire.position);
            Costs.startCall();
            for (int i = 0; i < count; i++) {
                answer(functions.get(Wire.readInt()));
                Wire.queue();
                if (i < PROMPT_ANSWERS || i == count - 1) {
                    Wire.flush();
                }
            }
        }
    }

    private void load(long steps) throws ReflectiveOperationException {
        Loader loader = new Loader(classes);
        Meter.start(steps);
        Chance.startCall(new byte[0], 0);
        Costs.startCall();
        if (!recorder.isEmpty()) {
            loader.loadClass(recorder).getField("recorder").set(null, new Recorder());
        }
        for (Function function : functions) {
            function.bind(loader);
        }
        Costs.loaded();
        Function first = functions.get(0);
        if (!first.isBound() && (functions.size() == 1 || first.role == Function.CONSTRUCTOR)) {
            Faults.report("build", first.wanted, first.file, first.line);
        }
        Wire.begin('R');
        Wire.send();
    }

    /** Makes a call, and begins its reply. */
    private void answer(Function function) throws ReflectiveOperationException, IOException {
        if (!function.isBound()) {
            Faults.report("missing", function.wanted, function.file, function.line);
        }
        Object[] args = function.readArguments();
        if (function.role == Function.METHOD && object == null) { // the constructor has failed
            Wire.begin('E');
            Wire.putString("");
            return;
        }
        Object result = null;
        Throwable error = null;
        Meter.resume();
        try {
            result = function.call(object, args);
        } catch (InvocationTargetException e) {
            error = e.getCause();
            if (!function.fails || raisedClass(error) == null) {
                throw e;
            }
        }
        Meter.stop();
        if (function.role == Function.CONSTRUCTOR) {
            object = result;
            result = null;
        }
        System.out.flush();
        observe(function, args);
        if (error != null) {
            fail(error);
        } else {
            Wire.begin('A');
            Encoder.write(result, function.output, 0);
        }
    }

    /** Returns null if an exception is no answer, and else the name that the exercise has for it, if any. */
    private String raisedClass(Throwable error) {
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            if (raises.contains(type.getSimpleName())) {
                return type.getSimpleName();
            }
        }
        return raises.isEmpty() && error instanceof IllegalArgumentException ? "" : null;
    }

    private void fail(Throwable error) {
        String message = error.getMessage() == null ? "" : error.getMessage();
        if (!raises.isEmpty()) {
            Wire.begin('X');
            Wire.putString(raisedClass(error));
            Wire.queue();
        }
        Wire.begin('E');
        Wire.putString(message.substring(0, Math.min(message.length(), MESSAGE_LENGTH)));
    }

    private void observe(Function function, Object[] args) throws IllegalAccessException, IOException {
        for (int i = 0; observesArguments && i < args.length; i++) {
            Wire.begin('O');
            Encoder.write(args[i], function.input.parts[i], 0);
            Wire.queue();
        }
        if (observesPrinted) {
            Wire.begin('P');
            Wire.putLong(Printed.size());
            Wire.queue();
        }
    }

    /** Standard output, which is a file, as every stream is. */
    private static final class Printed {
        private static final java.nio.channels.FileChannel FILE = new FileOutputStream(FileDescriptor.out).getChannel();

        static long size() throws IOException {
            return FILE.size();
        }
    }

    /** Reports the calls that a generator makes on its object. */
    private final class Recorder implements ObjIntConsumer<Object[]> {
        @Override
        public void accept(Object[] args, int function) {
            Wire.begin('C');
            Wire.putLong(function);
            Wire.putList(args.length);
            try {
                for (int i = 0; i < args.length; i++) {
                    Encoder.write(args[i], recorded.get(function).parts[i], 0);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
            Wire.queue();
        }
    }
}
