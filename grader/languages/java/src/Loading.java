package levelgrader;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;

/** The time that a call spends in the submission's static initialisers, which is not the call's. */
final class Loading {
    /** The clock of a thread takes a while to load, and few initialisers last this long. */
    private static final int UNTIMED_BEATS = 25;

    private final Thread worker = Thread.currentThread();
    private final long allowedMillis;
    private final String overdue;
    private final List<?> endless;
    private int beats;
    private long asleepMillis;
    private long cpuAtStart;

    Loading(Map<?, ?> settings) {
        allowedMillis = (Long) settings.get("millis");
        overdue = (String) settings.get("overdue");
        endless = (List<?>) settings.get("endless");
    }

    void beginCall() {
        beats = 0;
        asleepMillis = 0;
    }

    /** Counts a beat in this class's initialiser. Returns why it must be stopped, or null. */
    String beat(String className, int millis) {
        if (worker.getState() != Thread.State.RUNNABLE) {
            asleepMillis += millis;
        }
        if (++beats == UNTIMED_BEATS) {
            cpuAtStart = cpuMillis();
        }
        long spent = asleepMillis + (beats > UNTIMED_BEATS ? cpuMillis() - cpuAtStart : 0);
        String why = overdue.replace("{}", className.substring(className.lastIndexOf('.') + 1));
        return spent > allowedMillis || endless.contains(why) ? why : null;
    }

    /** Unlike the time of day, it does not depend on what else the machine does. */
    private long cpuMillis() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.getId()) / 1_000_000;
    }
}
