import java.util.*;
import java.util.function.*;

/** Correct Java that is hard to rewrite. */
public class Box {
    static final int LOW = 1, HIGH = LOW + 2;
    static final char MARK = 'é';
    static final String START = "a", JOINED = START + "b";
    static final boolean DEBUG = true;
    static final String[] WORDS = {"one", "two"};
    static int[] table = squares(6000);
    private final int size, limit;
    private byte small = 3;
    private int early = 1, late = early + 1;
    private Integer none, big = 1000, alsoBig = 1000;
    private final List<Object> seen = new ArrayList<>();

    enum Side {
        LEFT(1) { int twice() { return 2; } }, RIGHT(2);
        final int weight;
        Side(int weight) { this.weight = weight; }
        int twice() { return weight * 2; }
    }

    interface Shape {
        int SIDES = 4;
        default int sides() { return SIDES; }
    }

    record Pair(int a, int b) {
        Pair { if (a > b) throw new IllegalArgumentException("order"); }
        int sum() { return a + b; }
    }

    public Box() { this(1, 2); }

    Box(final int size, int limit) {
        super();
        if (size > 0) this.size = size; else this.size = 0;
        this.limit = this.size + limit;
    }

    static int[] squares(int n) {
        int[] all = new int[n];
        for (int i = 0; i < n; i++) all[i] = i * i;
        return all;
    }

    void note(Object... values) { seen.addAll(Arrays.asList(values)); }
    void risky() throws Exception { early++; }
    short narrow(boolean flag) { if (flag) return LOW; return 1; }
    <T extends Comparable<T>> T larger(T a, T b) { return a.compareTo(b) > 0 ? a : b; }

    int forever(int n) {
        while (true) { if (n++ > 3) return n; }
    }

    int assigned(int n) {
        int x, y, z;
        if (n > 0) x = 1; else x = 2;
        if (DEBUG) y = 3;
        if (n > 5 || (z = n) < 0) return -1;
        int w;
        for (;;) { if (n > 100) continue; w = 1; break; }
        do { n--; } while (n > 0);
        return x + y + z + w;
    }

    String cases(int n) {
        final int local = 7;
        switch (n) {
            case LOW: int shared = 1; note(shared);
            case HIGH: case local: shared = 2; note(shared); break;
            default: return "other";
        }
        switch (Side.LEFT) { case LEFT -> note(1); default -> { return "right"; } }
        return switch (n) { case 1 -> "one"; case 2 -> throw new Error(); default -> { yield "many"; } };
    }

    int patterns(Object value) {
        if (!(value instanceof String text)) return 0;
        boolean isLong = value instanceof String again && again.length() > 1;
        return isLong ? text.length() : -1;
    }

    int captures(int a, int b) {
        int changing = 0;
        changing += a;
        IntSupplier sum = () -> a + b;
        Runnable bump = () -> note(a, b);
        bump.run();
        Supplier<Integer> inner = new Supplier<>() {
            int own = b;
            @Override public Integer get() { own++; return own - a; }
        };
        return sum.getAsInt() + inner.get() + changing;
    }

    @SuppressWarnings("un" + "used")
    public Object run(String what) throws Exception {
        char next = 'a' + 1;
        byte[] bytes = {1, -2, LOW};
        Character boxed = 65;
        small = 4; small += 1;
        long least = -9223372036854775808L;
        note(next, bytes[1], boxed, small, least, -2147483648, 0x7fffffff + 1, 7 / 2, 7 % -2.5);
        note(what.isEmpty() ? 0 : 'x', what.isEmpty() ? big : none, big == alsoBig, big == 1000);
        note(JOINED == "a" + "b", what == "run", 0.1f + 0.2f, 16777217 == 16777216f, 0.0 / 0 < 1);
        note("" + MARK + 1 + 2, 'a' + 1 + "b", 1L << 40, WORDS[0], table[5], """
            text""");
        note(narrow(true), larger("a", "b"), forever(0), assigned(1), cases(1), cases(7), cases(9));
        note(patterns(what), captures(1, 2), new Pair(1, 2).sum(), Side.RIGHT.twice(), late, limit);
        note(Math.max(1, Math.min(9, Math.max(2, Math.min(8, Math.max(3, Math.min(7,
            Math.max(4, Math.min(6, Math.max(5, Math.min(late, limit)))))))))));
        outer:
        for (int i = 0, j = 3; i < j; i++, j--)
            for (String word : WORDS)
                if (i == 0) continue outer; else break outer;
        try (Scanner in = new Scanner("1 2")) {
            risky();
            early = in.nextInt() // a comment
                + late;
        } catch (IllegalStateException | NoSuchElementException e) {
            throw e;
        } finally {
            synchronized (this) { note(early); }
        }
        note(Arrays.stream(WORDS).map(w -> w + "!").sorted(Comparator.comparing(String::length)).toList());
        return seen;
    }
}
