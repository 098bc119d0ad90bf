package levelgrader.junit;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** Runs Jupiter for TestHost. As an extension, it passes over what an earlier JVM has done. */
public final class Junit5 implements TestExecutionListener, ExecutionCondition, InvocationInterceptor {
    private static Set<Object> done;
    private static BiConsumer<Map<String, Object>, Throwable> out;
    private static boolean passOver;

    /** By id: a class, or a method, which also stands for the cases below it. */
    private final Map<String, String> names = new HashMap<>();

    public static void run(List<Class<?>> classes, Predicate<String> chosen, List<?> finished,
            BiConsumer<Map<String, Object>, Throwable> channel) {
        done = new HashSet<>(finished);
        out = channel;
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        for (Class<?> type : classes) {
            if (!Modifier.isAbstract(type.getModifiers())
                    && (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers()))) {
                request.selectors(DiscoverySelectors.selectClass(type));
            }
        }
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(
                !(test.getSource().orElse(null) instanceof MethodSource)
                        || chosen.test(name(test.getSource().get())));
        LauncherConfig config = LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build();
        LauncherFactory.create(config).execute(request.filters(filter).build(), new Junit5());
    }

    private static String name(TestSource source) {
        if (source instanceof MethodSource) {
            MethodSource method = (MethodSource) source;
            return method.getClassName() + "::" + method.getMethodName();
        }
        return source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        List<String> collected = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) {
                TestSource source = test.getSource().orElse(null);
                names.put(test.getUniqueId(), name(source));
                if (source instanceof MethodSource) {
                    collected.add(name(source));
                }
            }
        }
        out.accept(Map.of("collected", collected), null);
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        String method = names.get(test.getParentId().get()).split("\\[")[0];
        String label = test.getDisplayName().replaceFirst("^\\[(\\d+)\\] ", "$1: ");
        label = label.replaceAll("@[0-9a-f]{5,8}\\b|\\$\\$Lambda[^,]*", "");
        names.put(test.getUniqueId(), method + "[" + label.substring(0, Math.min(80, label.length())) + "]");
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String id = test.getUniqueId();
        passOver = done.contains(id);
        if (names.containsKey(id) && !passOver) {
            out.accept(Map.of("started", id, "name", names.get(id), "test", test.isTest()), null);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        executionStarted(test);
        executionFinished(test, TestExecutionResult.aborted(new TestAbortedException(reason)));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String id = test.getUniqueId();
        if (names.containsKey(id) && !done.contains(id)) {
            out.accept(Map.of("finished", id, "test", test.isTest()), result.getThrowable().orElse(null));
        }
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return done.contains(context.getUniqueId())
                ? ConditionEvaluationResult.disabled("done")
                : ConditionEvaluationResult.enabled("to do");
    }

    /** Conditions are not asked about the tests of a factory. */
    public void interceptDynamicTest(Invocation<Void> test, ExtensionContext context) throws Throwable {
        if (passOver) {
            throw new TestAbortedException();
        }
        test.proceed();
    }
}
