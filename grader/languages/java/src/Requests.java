package levelgrader;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;

/** The grader's lines of JSON. They stay bytes, since a new JVM is slow to decode text. */
final class Requests {
    private final InputStream in = System.in;
    private byte[] buffer = new byte[1 << 16];
    private int filled;

    /** Null at the end of the input. */
    Map<?, ?> next() throws IOException {
        int end = lineEnd(0);
        while (end == filled) {
            if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * filled);
            }
            int count = in.read(buffer, filled, buffer.length - filled);
            if (count < 0) {
                return null;
            }
            filled += count;
            end = lineEnd(end);
        }
        byte[] line = buffer;
        // A long line's buffer would go on taking up the submission's heap.
        filled -= end + 1;
        buffer = new byte[Math.max(filled, 1 << 13)];
        System.arraycopy(line, end + 1, buffer, 0, filled);
        return (Map<?, ?>) Json.read(line);
    }

    private int lineEnd(int from) {
        byte[] bytes = buffer;
        int at = from;
        for (int end = filled; at < end && bytes[at] != '\n'; ) {
            at++;
        }
        return at;
    }
}
