package levelgrader;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Runs files of JUnit tests beside one submission, each with the submission loaded afresh.
 *
 * <p>Each line of input is a request. The lines that answer it are {@code ready}; the names that
 * were {@code collected}; {@code started} and {@code finished} around each test and each group of
 * tests; and {@code end}. Tests that are not {@code selected}, or are {@code done}, do not run.
 *
 * <p>This jar is built without JUnit, so the runners in junit/ come with the request.
 */
public final class TestHost {
    private static final PrintStream CHANNEL = System.out;
    private static final int LONGEST_TEXT = 4000;
    private static final int MOST_FRAMES = 40;

    private TestHost() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.setIn(InputStream.nullInputStream());
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
            System.setErr(new PrintStream(OutputStream.nullOutputStream()));
            send(Map.of("ready", true), null);
            try {
                run((Map<?, ?>) Json.read(line));
            } catch (ReflectiveOperationException | LinkageError failure) {
                Throwable cause = failure.getCause() == null ? failure : failure.getCause();
                if (cause instanceof OutOfMemoryError) { // JUnit lets this one through.
                    send(Map.of("memory", true), null);
                } else {
                    send(Map.of("broken", cause.toString()), null);
                }
            }
            send(Map.of("end", true), null);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void run(Map<?, ?> request) throws IOException, ReflectiveOperationException {
        Map<Object, Object> code = new HashMap<>((Map<?, ?>) request.get("classes"));
        code.putAll((Map<?, ?>) request.get("tools"));
        ClassLoader loader = new Loader(code);
        loader.setDefaultAssertionStatus(true);
        Thread.currentThread().setContextClassLoader(loader);
        List<Class<?>> classes = new ArrayList<>();
        for (Object name : (List<?>) request.get("tests")) {
            classes.add(loader.loadClass((String) name));
        }
        String main = request.get("main") + "::";
        List<?> selected = (List<?>) request.get("selected");
        Predicate<String> chosen = name -> selected.isEmpty()
                || selected.stream().anyMatch(one -> (shorten(name, main) + "::").startsWith(one + "::"));
        BiConsumer<Map<String, Object>, Throwable> out = (message, thrown) -> {
            Map<String, Object> named = new HashMap<>(message);
            named.computeIfPresent("name", (key, name) -> shorten((String) name, main));
            if (named.get("collected") instanceof List) {
                List<String> names = new ArrayList<>();
                ((List<?>) named.get("collected")).forEach(one -> names.add(shorten((String) one, main)));
                named.put("collected", names);
            }
            send(named, thrown);
        };
        loader.loadClass("levelgrader.junit." + request.get("runner"))
                .getMethod("run", List.class, Predicate.class, List.class, BiConsumer.class)
                .invoke(null, classes, chosen, request.get("done"), out);
    }

    /** From {@code shop.CartTest$Empty::total[1]} to {@code Empty::total[1]}. */
    private static String shorten(String name, String main) {
        int end = name.contains("::") ? name.indexOf("::") : name.length();
        String owner = name.substring(name.lastIndexOf('.', end) + 1, end).replace("$", "::");
        String path = owner + name.substring(end);
        return path.startsWith(main) ? path.substring(main.length()) : path;
    }

    private static void send(Map<String, Object> message, Throwable thrown) {
        Map<String, Object> whole = new HashMap<>(message);
        if (thrown != null) {
            whole.put("thrown", describe(thrown));
        }
        CHANNEL.print(Json.write(whole) + "\n");
        CHANNEL.flush();
    }

    private static Map<String, Object> describe(Throwable failure) {
        Throwable thrown = failure;
        if (thrown.getClass().getSimpleName().contains("MultipleFailures")) {
            List<?> all = (List<?>) ask(thrown, "getFailures");
            thrown = all == null || all.isEmpty() ? thrown : (Throwable) all.get(0);
        }
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (Loader.NAME.equals(frame.getClassLoaderName()) && frame.getLineNumber() > 0) {
                if (frames.size() == MOST_FRAMES) {
                    frames.remove(MOST_FRAMES / 2); // The test is at one end, the fault at the other.
                }
                frames.add(List.of(String.valueOf(frame.getFileName()), frame.getLineNumber()));
            }
        }
        String type = thrown.getClass().getSimpleName();
        Object message = ask(thrown, "getMessage");
        Map<String, Object> told = new HashMap<>(Map.of(
                "type", type,
                "message", cut(message == null ? "" : message),
                "assertion", thrown instanceof AssertionError,
                "skipped", type.equals("TestAbortedException") || type.startsWith("AssumptionViol"),
                "frames", frames));
        Object expected = side(thrown, "getExpected");
        Object actual = side(thrown, "getActual");
        if (expected instanceof String && actual instanceof String) {
            told.put("texts", List.of(cut(expected), cut(actual)));
        }
        return told;
    }

    /** AssertJ hands over values that it has already written out, which are not the texts. */
    private static Object side(Throwable thrown, String getter) {
        String message = String.valueOf(ask(thrown, "getMessage"));
        if (message.contains("\nExpecting") || message.contains("\n but was")) {
            return null;
        }
        Object value = ask(thrown, getter);
        return value == null || value instanceof String ? value : ask(value, "getValue");
    }

    /** Null where there is no such method, or it fails. */
    private static Object ask(Object target, String getter) {
        try {
            Class<?> type = getter.equals("getMessage") ? Throwable.class : target.getClass();
            return type.getMethod(getter).invoke(target);
        } catch (NoSuchMethodException | IllegalAccessException | InvocationTargetException none) {
            return null;
        }
    }

    private static String cut(Object value) {
        String text = (String) value;
        return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
    }

    /** Classes come from memory, and resources from the working folder. */
    private static final class Loader extends URLClassLoader {
        static final String NAME = "tests";

        private final Map<?, ?> code;

        Loader(Map<?, ?> code) throws IOException {
            super(NAME, new URL[] {new File("").getAbsoluteFile().toURI().toURL()},
                    TestHost.class.getClassLoader());
            this.code = code;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!code.containsKey(name)) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = Base64.getDecoder().decode((String) code.get(name));
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
