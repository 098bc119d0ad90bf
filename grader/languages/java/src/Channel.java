package levelgrader;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The host's messages to the grader, as protocol.py defines them. */
final class Channel {
    private static final int BATCH_CHARS = 1 << 15;

    private final OutputStream out = open();
    private final String token;
    private final StringBuilder replies = new StringBuilder();
    private final List<Object> printed = new ArrayList<>();
    private int expected;
    private int answered;
    private long progress;
    private boolean working;
    private Object lastPlace;

    Channel(String token) {
        this.token = token;
    }

    /** A second descriptor, where there can be one, survives a submission closing the first. */
    private static OutputStream open() {
        File stdout = new File("/dev/stdout");
        try {
            if (stdout.exists()) {
                return new FileOutputStream(stdout, true);
            }
        } catch (IOException unavailable) {
            // The first descriptor will do.
        }
        return new FileOutputStream(FileDescriptor.out);
    }

    synchronized void beginScript(int calls) {
        expected = calls;
        answered = 0;
        working = true;
        progress++;
    }

    /** A number that changes with every call, or -1 between scripts. */
    synchronized long progress() {
        return working ? progress : -1;
    }

    /** After a reply that retires the host, it says no more. */
    synchronized void reply(Object reply, boolean atOnce, boolean retire) {
        Json.write(reply, replies.length() == 0 ? replies : replies.append(','));
        progress++;
        lastPlace = null;
        working = ++answered < expected && !retire;
        if (retire) {
            send(Map.of("retire", true));
        } else if (atOnce || !working || replies.length() > BATCH_CHARS) {
            send(Map.of());
        }
    }

    synchronized void printed(String text) {
        if (working) {
            printed.add(List.of(answered, text));
        }
    }

    /** Says that the host is alive, and where, unless the call that was there has ended. */
    synchronized void heartbeat(long seenAt, Object place, boolean warming) {
        if (working) {
            Map<String, Object> fields = new LinkedHashMap<>();
            // A nearly full heap can hide the stack, so an earlier place in this call is kept.
            if (seenAt == progress && place != null) {
                lastPlace = place;
            }
            fields.put("at", lastPlace);
            if (warming) {
                fields.put("warming", true);
            }
            send(fields);
        }
    }

    /** Where a heartbeat last found the running call, or null. */
    synchronized Object lastPlace() {
        return lastPlace;
    }

    /** Ends the process, so that the submission cannot catch it. */
    synchronized void stop(String reason, String description, Object place) {
        Map<String, Object> stopped = new LinkedHashMap<>();
        stopped.put("reason", reason);
        stopped.put("description", description);
        stopped.put("at", place);
        if (working) {
            send(Map.of("stopped", stopped));
        }
        Runtime.getRuntime().halt(1);
    }

    /** Sends these fields with everything that was held back. */
    synchronized void send(Map<String, ?> fields) {
        StringBuilder line = new StringBuilder("\n").append(token);
        line.append("{\"replies\":[").append(replies).append(']');
        if (!printed.isEmpty()) {
            Json.write(printed, line.append(",\"printed\":"));
        }
        for (Map.Entry<String, ?> field : fields.entrySet()) {
            Json.write(field.getValue(), line.append(",\"").append(field.getKey()).append("\":"));
        }
        try {
            out.write(line.append("}\n").toString().getBytes(StandardCharsets.ISO_8859_1));
        } catch (IOException graderGone) {
            Runtime.getRuntime().halt(1);
        }
        replies.setLength(0);
        printed.clear();
    }
}
