package levelgrader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** The threads that scenarios leave behind. Idle ones may stay: a new JVM costs far more. */
final class Threads {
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

    /** The JDK's shared pool, which parallel streams use, works for one scenario after another. */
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
