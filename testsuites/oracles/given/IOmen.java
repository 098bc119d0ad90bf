package project1;

/** One answer of an oracle. It never changes, however often it is read. */
public interface IOmen {
    /** Whether the oracle could use the request. */
    boolean isValid();

    /** What the oracle found: a number of draws, of matches, or of a line. 0 if not valid. */
    int getNumber();

    /** Of two valid omens of one oracle, the better one has the larger favour. */
    double getFavour();

    /** The omen in one line. */
    String summary();

    /** The omen in full. */
    String details();
}
