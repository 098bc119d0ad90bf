package levelgrader.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.experimental.theories.Theory;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4 for TestHost, one class after another. */
public final class Junit4 extends RunListener {
    private final BiConsumer<Map<String, Object>, Throwable> out;
    private final Map<String, Integer> seen = new HashMap<>();
    private String running;
    private boolean inTest;
    private Throwable ofTest;
    private Throwable ofClass;

    private Junit4(BiConsumer<Map<String, Object>, Throwable> out) {
        this.out = out;
    }

    public static void run(List<Class<?>> classes, Predicate<String> chosen, List<?> finished,
            BiConsumer<Map<String, Object>, Throwable> out) {
        Set<Object> done = new HashSet<>(finished);
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return test.isTest()
                        ? chosen.test(name(test).split("\\[")[0]) && !done.contains(id(test))
                        : test.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return "chosen";
            }
        };
        List<String> collected = new ArrayList<>();
        List<Class<?>> wanted = new ArrayList<>();
        for (Class<?> type : classes) {
            List<String> tests = tests(type);
            tests.removeIf(chosen.negate());
            if (collected.addAll(tests) && !done.contains(type.getName())) {
                wanted.add(type);
            }
        }
        out.accept(Map.of("collected", collected), null);
        for (Class<?> type : wanted) {
            new Junit4(out).runClass(type, filter);
        }
    }

    private static List<String> tests(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Method method : Modifier.isAbstract(type.getModifiers()) ? new Method[0] : type.getMethods()) {
            if (method.isAnnotationPresent(Test.class) || method.isAnnotationPresent(Theory.class)
                    || TestCase.class.isAssignableFrom(type) && method.getName().startsWith("test")
                            && method.getParameterCount() == 0) {
                names.add(type.getName() + "::" + method.getName());
            }
        }
        names.sort(null);
        return names;
    }

    private void runClass(Class<?> type, Filter filter) {
        out.accept(Map.of("started", type.getName(), "name", type.getName(), "test", false), null);
        try {
            Runner runner = Request.aClass(type).getRunner();
            filter.apply(runner);
            JUnitCore core = new JUnitCore();
            core.addListener(this);
            core.run(runner);
        } catch (NoTestsRemainException none) {
            // An earlier JVM ran them all.
        }
        out.accept(Map.of("finished", type.getName(), "test", false), ofClass);
    }

    private static String name(Description test) {
        return test.getClassName() + "::" + test.getMethodName();
    }

    private static String id(Description test) {
        return test.getDisplayName();
    }

    @Override
    public void testStarted(Description test) {
        inTest = !"initializationError".equals(test.getMethodName());
        ofTest = null;
        if (inTest) {
            // Cases may share a label.
            int repeats = seen.merge(id(test), 1, Integer::sum);
            running = repeats == 1 ? id(test) : id(test) + repeats;
            out.accept(Map.of("started", running, "name", name(test), "test", true), null);
        }
    }

    @Override
    public void testFailure(Failure failure) {
        if (inTest && ofTest == null) {
            ofTest = failure.getException();
        } else if (!inTest && ofClass == null) {
            ofClass = failure.getException();
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        testFailure(failure);
    }

    @Override
    public void testFinished(Description test) {
        if (inTest) {
            out.accept(Map.of("finished", running, "test", true), ofTest);
        }
        inTest = false;
    }
}
