package levelgrader;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a probe's whole program, as run_main in languages/probe.py asks. */
final class WholeRun {
    static final String CALL = Probe.OWNER + "main";

    private static final int MOST_WRITTEN = 100_000;

    private WholeRun() {}

    static Object answer(String main, ClassLoader loader, Console console, List<?> args) {
        try {
            List<Path> made = new ArrayList<>();
            for (Object pair : (List<?>) args.get(1)) {
                Path path = Path.of((String) ((List<?>) pair).get(0)).toAbsolutePath();
                Files.createDirectories(path.getParent());
                made.add(Files.writeString(path, (String) ((List<?>) pair).get(1)));
            }
            System.clearProperty("grader.seed");
            if (args.get(3) != null) {
                System.setProperty("grader.seed", args.get(3).toString());
            }
            List<Object> exchange = console.beginExchange();
            Integer status = run(main, loader, ((List<?>) args.get(0)).toArray(new String[0]));
            List<String> written = new ArrayList<>();
            for (Object name : (List<?>) args.get(2)) {
                Path path = Path.of((String) name);
                boolean fits = Files.isRegularFile(path) && Files.size(path) <= MOST_WRITTEN;
                written.add(
                        fits ? new String(Files.readAllBytes(path), StandardCharsets.UTF_8) : null);
                made.add(path);
            }
            for (Path path : made) {
                Files.deleteIfExists(path);
            }
            return Arrays.asList(status, exchange, written);
        } catch (IOException | ReflectiveOperationException failure) {
            return null;
        }
    }

    private static Integer run(String main, ClassLoader loader, String[] args)
            throws ReflectiveOperationException {
        Method method = Class.forName(main, false, loader).getMethod("main", String[].class);
        method.setAccessible(true);
        try {
            method.invoke(null, (Object) args);
            return 0;
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            if (thrown instanceof Probe.TooManySteps) {
                return null;
            }
            return thrown instanceof Probe.Exit ? ((Probe.Exit) thrown).status : 1;
        } catch (LinkageError failedInitialiser) {
            return 1;
        }
    }
}
