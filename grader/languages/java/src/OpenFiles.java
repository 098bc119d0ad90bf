package levelgrader;

import java.io.File;
import java.io.IOException;
import java.util.logging.LogManager;

/** Keeps the files that one scenario leaves open from failing a later one. */
final class OpenFiles {
    /** Far below the limit of a process, and the 100 locks that a FileHandler tries. */
    private static final int MOST_LEFT = 48;
    private static final int DESCRIPTORS = 128;

    private final boolean logs;
    private final boolean locks;
    private final boolean opens;
    private final int atStart;

    OpenFiles(Code code) {
        logs = code.names("java/util/logging/FileHandler") || code.names("addHandler");
        locks = code.names("java/nio/channels/FileLock");
        opens = logs || code.names("java/io/File") || code.names("java/nio/")
                || code.names("java/io/RandomAccessFile") || code.names("java/io/PrintWriter")
                || code.names("java/io/IOException");
        atStart = opens ? count() : 0;
    }

    boolean mayBeUsed() {
        return opens;
    }

    /** Loggers outlive the classes that set them up. Returns whether they were reset. */
    boolean closeLogs() {
        if (logs) {
            try {
                LogManager.getLogManager().readConfiguration();
            } catch (IOException | RuntimeException | Error unread) {
                // The handlers are closed before the configuration is read.
            }
        }
        return logs;
    }

    /** Whether only a new process is sure to be rid of them. */
    boolean areInTheWay() {
        return opens && count() > atStart + (locks ? 0 : MOST_LEFT);
    }

    /** The sandbox lets no one list the folder. Windows has none, so nothing is counted there. */
    private static int count() {
        int open = 0;
        for (int descriptor = 0; descriptor < DESCRIPTORS; descriptor++) {
            open += new File("/dev/fd/" + descriptor).isFile() ? 1 : 0;
        }
        return open;
    }
}
