package levelgrader;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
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
 * Compiles one submission after another, and runs none of their code.
 *
 * <p>Each line of input is a request, {@code {"release": 11, "files": {name: text}}}, perhaps
 * with {@code jars}. The answer is a line with {@code classes} and, unless the request is
 * {@code bare}, their {@code outline}; or the first {@code error}; or why the options were
 * {@code refused}; or what the compiler itself {@code threw}.
 */
public final class Compiler {
    private static final List<String> OPTIONS = List.of(
            "-proc:none",
            "-g", // Lets a NullPointerException name the variable.
            "-Xlint:none",
            "-XDstringConcat=inline"); // The default costs every new JVM 35 ms.
    private static final Set<String> UNKNOWN_PACKAGE = Set.of(
            "compiler.err.doesnt.exist", "compiler.err.import.module.not.found",
            "compiler.err.cant.access");
    /** Sets up the parts of the compiler that nearly all code needs. 11 is the default release. */
    private static final Map<String, Object> REHEARSAL = Map.of(
            "release", 11L,
            "files", Map.of("A.java", "import static java.lang.Math.*; class A { int n;"
                    + " String f(boolean b) { if (n++ > 0 && b) { return \"a\" + n; }"
                    + " return String.format(\"%d\", abs((b ? n : 1))); } }"));

    private final Map<Integer, BaseLibrary> bases = new HashMap<>();
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager platform =
            javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private Jars jars;

    private Compiler() throws IOException {
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
        platform.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    public static void main(String[] args) throws IOException, URISyntaxException {
        Compiler compiler = new Compiler();
        // For a single check it is started ahead, while the grader is still loading.
        if (System.in.available() == 0) {
            compiler.answer(REHEARSAL);
        }
        Requests in = new Requests();
        for (Map<?, ?> request = in.next(); request != null; request = in.next()) {
            String answer = Json.write(compiler.answer(request)) + "\n";
            System.out.write(answer.getBytes(StandardCharsets.US_ASCII));
            System.out.flush();
        }
    }

    /** Most code needs only java.base, so the rest is opened only when that falls short. */
    private Object answer(Map<?, ?> request) throws IOException, URISyntaxException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try {
            jars = new Jars((List<?>) request.get("jars"));
            int release = ((Long) request.get("release")).intValue();
            if (!bases.containsKey(release)) {
                bases.put(release, BaseLibrary.open(platform, release));
            }
            String number = Integer.toString(release);
            if (bases.get(release) != null) {
                List<String> level = List.of("-source", number, "-target", number);
                Object answer = compile(request, bases.get(release), level, diagnostics);
                if (!lacksPackage(diagnostics)) {
                    return answer;
                }
                diagnostics = new DiagnosticCollector<>();
            }
            return compile(request, platform, List.of("--release", number), diagnostics);
        } catch (RuntimeException | Error failure) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            Object error = firstError(diagnostics);
            return error != null ? error : Map.of("threw", cause.getClass().getSimpleName());
        }
    }

    private Object compile(Map<?, ?> request, JavaFileManager library, List<String> level,
            DiagnosticCollector<JavaFileObject> diagnostics)
            throws IOException, URISyntaxException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (Map.Entry<?, ?> file : ((Map<?, ?>) request.get("files")).entrySet()) {
            sources.add(MemoryFiles.source((String) file.getKey(), (String) file.getValue()));
        }
        List<String> options = new ArrayList<>(level);
        options.addAll(OPTIONS);
        MemoryFiles files = new MemoryFiles(library, jars);
        Writer log = new StringWriter();
        JavacTask task;
        try {
            task = (JavacTask) javac.getTask(log, files, diagnostics, options, null, sources);
        } catch (IllegalArgumentException refusal) {
            return Map.of("refused", refusal.getMessage());
        }
        Iterable<? extends Element> analysed = task.analyze();
        boolean isBare = firstError(diagnostics) != null || Boolean.TRUE.equals(request.get("bare"));
        List<Object> outline = isBare ? List.of() : Outline.of(task, analysed);
        task.generate();
        Object error = firstError(diagnostics);
        if (error != null) {
            return error;
        }
        return log.toString().isEmpty()
                ? Map.of("classes", files.classes, "outline", outline)
                : Map.of("threw", loggedCrash(log.toString()));
    }

    /** JDK 11's compiler does not throw what it crashes with, but logs it and carries on. */
    private static String loggedCrash(String log) {
        Matcher name = Pattern.compile("\\w+(Error|Exception)").matcher(log);
        return name.find() ? name.group() : log.strip();
    }

    private static boolean lacksPackage(DiagnosticCollector<JavaFileObject> diagnostics) {
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (UNKNOWN_PACKAGE.contains(found.getCode())) {
                return true;
            }
        }
        return false;
    }

    private static Object firstError(DiagnosticCollector<JavaFileObject> diagnostics) {
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                return Map.of("error", Map.of(
                        "file", found.getSource() == null ? "" : found.getSource().getName(),
                        "line", found.getLineNumber(),
                        "position", found.getPosition(),
                        "code", found.getCode(),
                        "message", found.getMessage(Locale.ROOT),
                        "errors", errors(diagnostics)));
            }
        }
        return null;
    }

    private static List<Object> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Object> places = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR && found.getSource() != null) {
                places.add(List.of(found.getSource().getName(), found.getLineNumber(),
                        found.getPosition(), found.getMessage(Locale.ROOT)));
            }
        }
        return places;
    }

    /** The files of one compilation. None touches the disk, so none reaches the next. */
    private static final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
        /** The class files so far, in Base64, by binary name. */
        final Map<String, String> classes = new LinkedHashMap<>();
        private final Jars jars;

        MemoryFiles(JavaFileManager platform, Jars jars) {
            super(platform);
            this.jars = jars;
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String packageName,
                Set<JavaFileObject.Kind> kinds, boolean deep) throws IOException {
            return location == StandardLocation.CLASS_PATH
                    ? jars.list(packageName)
                    : super.list(location, packageName, kinds, deep);
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof Jars.Entry ? file.getName() : super.inferBinaryName(location, file);
        }

        static JavaFileObject source(String name, String text) throws URISyntaxException {
            URI uri = new URI("memory", null, "/" + name, null);
            return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
                @Override
                public String getName() {
                    return name;
                }

                @Override
                public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                    return text;
                }

                /** A public class in a file of another name is a slip, reported elsewhere. */
                @Override
                public boolean isNameCompatible(String simpleName, Kind kind) {
                    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
                }
            };
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                        }
                    };
                }
            };
        }
    }

    /** Loads the classes that the compiler and most submissions use, for a CDS archive. */
    public static final class Preload {
        private Preload() {}

        public static void main(String[] args) throws IOException, URISyntaxException {
            System.out.printf("%2s %-12s %2d %.2f%n", "a", "b", new Random().nextInt(), 0.5);
            System.out.println(new Scanner("1 a").nextInt() + "a-b".replaceAll("[-\\s]+", " "));
            System.out.println("ab".chars().filter(c -> c == 'a').map(c -> c + 1).sum());
            System.out.println(List.of(2, 1).stream()
                    .sorted().map(String::valueOf).collect(Collectors.joining()));
            // What a host needs beside its own classes.
            Base64.getDecoder();
            Runtime.getRuntime().addShutdownHook(new Thread());
            Locale.setDefault(Locale.getDefault());
            new Statics(Preload.class);
            new ArrayList<>().subList(0, 0).iterator();
            new Throwable().getStackTrace();
            new Compiler().answer(REHEARSAL);
            Compiler.main(args);
        }
    }
}
