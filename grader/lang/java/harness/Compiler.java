package etude.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Keeps javac warm, and compiles one solution for each request. It loads none of their classes, and has
 * no annotation processors. All that two compilations share is the JDK's own files.
 */
final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager LIBRARY = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    private Compiler() {}

    /** Ends only with the process. */
    static void serve() throws IOException {
        LIBRARY.setLocation(StandardLocation.CLASS_PATH, List.of());
        while (true) {
            Wire.receive();
            List<String> options = new ArrayList<>();
            for (int i = Wire.readInt(); i > 0; i--) {
                options.add(Wire.readString());
            }
            List<Source> sources = new ArrayList<>();
            for (int i = Wire.readInt(); i > 0; i--) {
                sources.add(new Source(Wire.readString(), Wire.readString(), i));
            }
            compile(options, sources);
        }
    }

    private static void compile(List<String> options, List<Source> sources) {
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        Output output = new Output();
        boolean compiled;
        try {
            compiled = JAVAC.getTask(Writer.nullWriter(), output, said, options, null, sources).call();
        } catch (IllegalStateException e) { // javac has run out of stack or memory
            compiled = false;
        }
        Wire.begin('A');
        Wire.putList(3);
        Wire.putTag(compiled ? 't' : 'f');
        int at = Wire.putList(0);
        int errors = 0;
        for (Diagnostic<? extends JavaFileObject> diagnostic : said.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                write(diagnostic);
                errors++;
            }
        }
        Wire.setLength(at, errors);
        Wire.putList(output.classes.size());
        for (ByteArrayOutputStream code : output.classes.values()) {
            Wire.putBytes('s', code.toByteArray());
        }
        Wire.send();
    }

    private static void write(Diagnostic<? extends JavaFileObject> error) {
        String file = "";
        int column = 0;
        if (error.getSource() instanceof Source source && error.getPosition() >= 0) {
            String before = source.text.substring(0, (int) Math.min(error.getPosition(), source.text.length()));
            file = source.name;
            column = 1 + before.substring(before.lastIndexOf('\n') + 1).getBytes(StandardCharsets.UTF_8).length;
        }
        Wire.putText('r', "Error");
        Wire.putLength(4);
        Wire.putString(file);
        Wire.putLong(error.getLineNumber());
        Wire.putLong(column);
        Wire.putString(error.getMessage(Locale.ROOT));
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text, int number) {
            super(new java.io.File("/" + number + "/" + name).toURI(), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Lets a public class have any name, as a hand-in is built under the exercise's. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    /** Keeps the class files in memory. */
    private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        Output() {
            super(LIBRARY);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    classes.put(name, new ByteArrayOutputStream());
                    return classes.get(name);
                }
            };
        }
    }
}
