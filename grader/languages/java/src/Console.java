package levelgrader;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;

/** The submission's standard streams. Output is counted and its start kept; input is the call's. */
final class Console {
    private static final int CHARS_A_CALL = 16_000;
    private static final int CHARS_A_SCRIPT = 1_000_000;
    private static final int MOST_BYTES_A_CHAR = 4;
    private static final int MOST_READS_AT_THE_END = 100;
    private static final String NO_MORE = "asked for more input than there is";

    private final Channel channel;
    private final Code code;
    private final Watchdog.Threads threads;
    private final long limit;
    private final PrintStream out = printer(true);
    private final PrintStream err = printer(false);
    private final InputStream in = new Keyboard();
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long written;
    private int callRoom = CHARS_A_CALL;
    private int scriptRoom;
    private byte[] typed;
    private int position;
    private int readsAtTheEnd;
    private List<Object> exchange;

    Console(Channel channel, Code code, Watchdog.Threads threads, long limit) {
        this.channel = channel;
        this.code = code;
        this.threads = threads;
        this.limit = limit;
    }

    synchronized void beginScript() {
        scriptRoom = CHARS_A_SCRIPT;
    }

    synchronized void beginScenario() {
        written = 0;
        if (System.out != out || System.err != err || System.in != in) {
            System.setOut(out);
            System.setErr(err);
            System.setIn(in);
        }
    }

    /** The bytes printed in this scenario. */
    synchronized long written() {
        return written;
    }

    /** Gives the next call its standard input. With null, a call that reads is stopped. */
    synchronized void type(String text) {
        typed = text == null ? null : text.getBytes(StandardCharsets.UTF_8);
        position = 0;
        readsAtTheEnd = 0;
    }

    /** The list that gathers what a probe's whole program prints and reads. */
    synchronized List<Object> beginExchange() {
        exchange = new ArrayList<>();
        return exchange;
    }

    /** Ends the process if this is what a Scanner throws at the end of the call's input. */
    void stopIfOutOfInput(Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        if (readsAtTheEnd > 0
                && thrown.getClass() == NoSuchElementException.class
                && stack.length > 0
                && stack[0].getClassName().equals("java.util.Scanner")) {
            stop("input", NO_MORE, code.place(stack));
        }
    }

    synchronized void endCall() {
        pass();
        callRoom = CHARS_A_CALL;
    }

    /** Hands what the running call has printed so far to the channel. */
    synchronized void pass() {
        if (kept.size() > 0) {
            String text = kept.toString(StandardCharsets.UTF_8);
            int length = Math.min(text.length(), Math.min(callRoom, scriptRoom));
            channel.printed(text.substring(0, length));
            callRoom -= length;
            scriptRoom -= length;
            kept.reset();
        }
    }

    /** Ends the process, blaming the running call. What it printed is sent too. */
    void stop(String reason, String description, Object place) {
        pass();
        channel.stop(reason, description, place);
    }

    private synchronized void take(byte[] bytes, int offset, int length, boolean keep) {
        if (threads.isLeftOver(Thread.currentThread())) {
            return;
        }
        if (keep && exchange != null) {
            String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
            exchange.add(Arrays.asList(text, code.place(new Throwable().getStackTrace())));
        } else if (keep) {
            int room = Math.min(callRoom, scriptRoom) * MOST_BYTES_A_CHAR - kept.size();
            kept.write(bytes, offset, Math.max(0, Math.min(length, room)));
        }
        written += length;
        if (written > limit) {
            String description = "printed more than " + (limit >> 20) + " MB";
            if (readsAtTheEnd > 0) {
                description = NO_MORE + ", and then " + description;
            }
            stop("output", description, code.place(new Throwable().getStackTrace()));
        }
    }

    private PrintStream printer(boolean keep) {
        OutputStream sink = new OutputStream() {
            @Override
            public void write(int b) {
                take(new byte[] {(byte) b}, 0, 1, keep);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                take(bytes, offset, length, keep);
            }
        };
        return new PrintStream(sink, false, StandardCharsets.UTF_8) {
            @Override
            public void close() {
                // Later scenarios need it.
            }
        };
    }

    private final class Keyboard extends InputStream {
        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        /** One line at most, as from a terminal, so that no Scanner takes another's lines. */
        @Override
        public int read(byte[] into, int offset, int most) {
            if (most == 0 || threads.isLeftOver(Thread.currentThread())) {
                return most == 0 ? 0 : -1;
            }
            if (typed == null || position == typed.length) {
                if (exchange != null) {
                    exchange.add(List.of(""));
                } else if (typed == null || ++readsAtTheEnd >= MOST_READS_AT_THE_END) {
                    Object place = code.place(new Throwable().getStackTrace());
                    stop("input", typed == null ? null : NO_MORE, place);
                }
                return -1;
            }
            int count = 0;
            do {
                into[offset + count++] = typed[position++];
            } while (count < most && position < typed.length && typed[position - 1] != '\n');
            if (exchange != null) {
                exchange.add(List.of(new String(into, offset, count, StandardCharsets.UTF_8)));
            }
            return count;
        }
    }
}
