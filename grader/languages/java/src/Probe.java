package levelgrader;

import java.util.Arrays;
import java.util.List;

/**
 * The switches of a probe, as languages/probe.py defines it. They are kept here, so that the
 * submission's classes stay like new.
 *
 * <p>The code that instrument.py writes calls the public methods, whose names no student's hide.
 * It is compiled against their heads alone. Edits are numbered as edits.py lists them.
 */
public final class Probe {
    static final String OWNER = "#probe.";

    private static final String EDIT = OWNER + "edit";
    private static int[] switchedOn = {};
    private static boolean[] recorded = {};
    /** The two above, except while a class is initialised. */
    private static int[] edits;
    private static boolean[] reached;
    private static int initialising;
    private static long mostSteps;
    private static int steps;

    private Probe() {}

    static void prepare(long sites, long stepsPerCall) {
        switchedOn = new int[(int) sites];
        recorded = new boolean[(int) sites];
        mostSteps = stepsPerCall;
    }

    static void beginScenario() {
        Arrays.fill(switchedOn, 0);
        Arrays.fill(recorded, false);
    }

    static void beginCall() {
        steps = 0;
        initialising = 1;
        $initialised();
    }

    static Object answer(String call, List<?> args) {
        if (call.equals(EDIT)) {
            switchedOn[((Long) args.get(0)).intValue()] = ((Long) args.get(1)).intValue();
            return null;
        }
        StringBuilder sites = new StringBuilder();
        for (int site = 0; site < recorded.length; site++) {
            if (recorded[site]) {
                recorded[site] = false;
                sites.append((char) site);
            }
        }
        return sites.toString();
    }

    /** What a static initialiser makes outlasts the scenario, so no edit may hold in it. */
    public static void $initialising() {
        initialising++;
        edits = new int[switchedOn.length];
        reached = new boolean[recorded.length];
    }

    public static void $initialised() {
        if (--initialising == 0) {
            edits = switchedOn;
            reached = recorded;
        }
    }

    /** The edit that is on at a site, or 0. */
    public static int $(int site) {
        reached[site] = true;
        return edits[site];
    }

    public static void $step() {
        if (initialising == 0 && ++steps > mostSteps) {
            throw new TooManySteps();
        }
    }

    /** Stands for System.exit in a whole program, since a new JVM is slow to start. */
    public static void $exit(int status) {
        throw new Exit(status);
    }

    /** What to add to a number. */
    public static int $offset(int site) {
        int edit = $(site);
        return edit == 2 ? -1 : edit;
    }

    public static boolean $flip(int site) {
        return $(site) == 1;
    }

    public static boolean $condition(int site, boolean value) {
        int edit = edits[site];
        return edit == 0 ? value : edit == 1 ? !value : edit == 2;
    }

    /** An operand of {@code &&}. Edit 1 makes that {@code ||}, by De Morgan's law. */
    public static boolean $and(int site, int droppedBy, boolean value) {
        return edits[site] == droppedBy || value ^ edits[site] == 1;
    }

    public static boolean $or(int site, int droppedBy, boolean value) {
        return edits[site] != droppedBy && value ^ edits[site] == 1;
    }

    /** {@code ==} or {@code !=} on strings. */
    public static boolean $same(int site, boolean wanted, Object a, Object b) {
        int edit = $(site);
        return (edit == 2 ? a.equals(b) : a == b ^ edit == 1) == wanted;
    }

    public static boolean $compare(int site, int operator, long a, long b) {
        return $compare(site, operator, (double) Long.compare(a, b), 0.0);
    }

    public static boolean $compare(int site, int operator, float a, float b) {
        return $compare(site, operator, (double) a, (double) b);
    }

    public static boolean $compare(int site, int operator, double a, double b) {
        switch (chosen(site, operator, 0)) {
            case 0: return a < b;
            case 1: return a <= b;
            case 2: return a > b;
            case 3: return a >= b;
            case 4: return a == b;
            default: return a != b;
        }
    }

    public static int $compute(int site, int operator, int a, int b) {
        return (int) $compute(site, operator, (long) a, (long) b);
    }

    public static long $compute(int site, int operator, long a, long b) {
        switch (chosen(site, operator, operator < 2 ? 0 : 2)) {
            case 0: return a + b;
            case 1: return a - b;
            case 2: return a * b;
            case 3: return a / b;
            default: return a % b;
        }
    }

    /** A double has digits enough that rounding twice changes nothing. */
    public static float $compute(int site, int operator, float a, float b) {
        return (float) $compute(site, operator, (double) a, (double) b);
    }

    public static double $compute(int site, int operator, double a, double b) {
        switch (chosen(site, operator, operator < 2 ? 0 : 2)) {
            case 0: return a + b;
            case 1: return a - b;
            case 2: return a * b;
            case 3: return a / b;
            default: return a % b;
        }
    }

    /** Throws a checked exception from a method that does not declare it. */
    public static void $rethrow(Exception thrown) {
        Probe.<RuntimeException>raise(thrown);
    }

    @SuppressWarnings("unchecked")
    private static <T extends Exception> void raise(Exception thrown) throws T {
        throw (T) thrown;
    }

    /** Edit N is the Nth operator from {@code first} on, leaving out the one that was written. */
    private static int chosen(int site, int written, int first) {
        int edit = $(site);
        int other = first + edit - 1;
        return edit == 0 ? written : other < written ? other : other + 1;
    }

    static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        final int status;

        Exit(int status) {
            super(null, null, false, false);
            this.status = status;
        }
    }

    /** An error, so that a student's {@code catch (Exception e)} lets it pass. */
    static final class TooManySteps extends Error {
        private static final long serialVersionUID = 1;

        TooManySteps() {
            super("the call took too many steps", null, false, false);
        }
    }
}
