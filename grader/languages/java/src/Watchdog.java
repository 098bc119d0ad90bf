package levelgrader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Tells the grader, which keeps the time, where a long call is and who ended the program. */
final class Watchdog {
    private static final int BEAT_MILLIS = 20;
    /** Enough for a slow laptop to load the library, and an end to a loop that loads classes. */
    private static final int WARMING_BEATS = 100;

    private final Thread worker = Thread.currentThread();
    private final Channel channel;
    private final Console console;
    private final Code code;
    private final Threads threads;
    private final Loading loading;
    private long lastProgress;
    private int warmingBeats;

    Watchdog(Channel channel, Console console, Code code, Threads threads, Loading loading) {
        this.channel = channel;
        this.console = console;
        this.code = code;
        this.threads = threads;
        this.loading = loading;
    }

    // These are not lambdas, the first of which costs a new JVM 20 ms.
    void start() {
        Thread heart = new Thread("heartbeat") {
            @Override
            public void run() {
                while (true) {
                    try {
                        Thread.sleep(BEAT_MILLIS);
                        beat();
                    } catch (InterruptedException | OutOfMemoryError submissionsDoing) {
                        // The next beat tries again.
                    }
                }
            }
        };
        heart.setDaemon(true);
        heart.start();
        Runtime.getRuntime().addShutdownHook(new Thread("exit") {
            @Override
            public void run() {
                reportExit();
            }
        });
    }

    private void beat() {
        long progress = channel.progress();
        if (progress < 0) {
            return;
        }
        if (progress != lastProgress) {
            lastProgress = progress;
            loading.beginCall();
            channel.heartbeat(progress, null, false);
            return;
        }
        StackTraceElement[] stack = worker.getStackTrace();
        String initialising = code.initialising(stack);
        String overdue = initialising == null ? null : loading.beat(initialising, BEAT_MILLIS);
        if (overdue != null) {
            console.stop("timeout", overdue, code.place(stack));
        }
        boolean warming = initialising != null
                || isPicturing(stack)
                || code.isWarming(stack) && warmingBeats++ < WARMING_BEATS;
        console.pass();
        channel.heartbeat(progress, code.place(stack), warming);
    }

    private static boolean isPicturing(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals(Statics.class.getName())) {
                return true;
            }
        }
        return false;
    }

    /** If an earlier scenario's thread did it, the host dies unheard and the grader tries again. */
    private void reportExit() {
        for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
            if (isExiting(each.getValue()) && !threads.isLeftOver(each.getKey())) {
                Object place = code.place(each.getValue());
                console.stop("exit", "ended the program by calling System.exit", place);
            }
        }
        Runtime.getRuntime().halt(1);
    }

    private static boolean isExiting(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit")) {
                return true;
            }
        }
        return false;
    }

    /** Threads that scenarios leave behind. Idle ones may stay: a new JVM costs far more. */
    static final class Threads {
        private static final int MOST_IDLE = 64;
        private static final int SETTLING_MILLIS = 10;

        private final ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
        private Set<Thread> own = identities(List.of());
        private volatile Set<Thread> leftOver = identities(List.of());

        /** Takes the threads that run now for the JVM's and the host's. */
        void beginWatching() {
            own = identities(others());
        }

        boolean anyLeft() {
            return root.activeCount() > own.size();
        }

        /** Whether it was started by an earlier scenario, and so has no say in this one. */
        boolean isLeftOver(Thread thread) {
            return leftOver.contains(thread) && !isPooled(thread);
        }

        /** Gives threads a moment to end or fall idle, and says whether all did. */
        boolean settle() {
            for (int millis = 0; millis < SETTLING_MILLIS; millis++) {
                List<Thread> threads = others();
                boolean idle = threads.size() <= MOST_IDLE;
                for (Thread thread : threads) {
                    idle &= thread.getState() != Thread.State.RUNNABLE;
                }
                if (idle) {
                    leftOver = identities(threads);
                    return true;
                }
                LockSupport.parkNanos(1_000_000);
            }
            return false;
        }

        private List<Thread> others() {
            Thread[] all = new Thread[root.activeCount() + MOST_IDLE];
            List<Thread> others = new ArrayList<>();
            for (Thread thread : Arrays.copyOf(all, root.enumerate(all))) {
                if (!own.contains(thread)) {
                    others.add(thread);
                }
            }
            return others;
        }

        /** The JDK's shared pool, which parallel streams use, serves every scenario. */
        private static boolean isPooled(Thread thread) {
            return thread.getName().startsWith("ForkJoinPool.commonPool");
        }

        /** A submission's thread may override equals. */
        private static Set<Thread> identities(List<Thread> threads) {
            Set<Thread> set = Collections.newSetFromMap(new IdentityHashMap<>());
            set.addAll(threads);
            return set;
        }
    }
}
