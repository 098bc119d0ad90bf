package project1;

public class Utilities {
    /** Whether the request is exactly two of the letters A to Z. */
    public static boolean isLetterPair(String request) {
        return request.matches("[A-Z]{2}");
    }

    /** The omen with the largest favour, any of them if several share it, or null if there is none. */
    public static IOmen bestOmen(IOmen[] omens) {
        throw new UnsupportedOperationException("bestOmen is not written yet");
    }
}
