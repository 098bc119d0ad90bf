package project1;

/** Something that answers requests with omens. */
public interface IOracle {
    /** What the oracle is called. Never empty. */
    String getName();

    /** Answers any request, even one that it cannot use. Never returns null and never throws. */
    IOmen consult(String request);
}
