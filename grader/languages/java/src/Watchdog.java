package levelgrader;

import java.util.Map;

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
    private long lastProgress;
    private int warmingBeats;

    Watchdog(Channel channel, Console console, Code code, Threads threads) {
        this.channel = channel;
        this.console = console;
        this.code = code;
        this.threads = threads;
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
            channel.heartbeat(progress, null, false);
            return;
        }
        StackTraceElement[] stack = worker.getStackTrace();
        boolean warming = code.isWarming(stack) && warmingBeats++ < WARMING_BEATS;
        console.pass();
        channel.heartbeat(progress, code.place(stack), warming);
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
}
