package project1;

import java.util.Random;

public class Utilities {
    private static final int LETTERS = 26;

    /** Whether the request is exactly two of the letters A to Z. */
    public static boolean isLetterPair(String request) {
        return request.matches("[A-Z]{2}");
    }

    /** The omen with the largest favour, any of them if several share it, or null if there is none. */
    public static IOmen bestOmen(IOmen[] omens) {
        IOmen best = null;
        for (IOmen omen : omens) {
            if (best == null || omen.getFavour() > best.getFavour()) {
                best = omen;
            }
        }
        return best;
    }

    /** Draws two letters, and tells whether they are the wanted pair. */
    static boolean drawMatches(Random random, String pair) {
        int first = 'A' + random.nextInt(LETTERS);
        int second = 'A' + random.nextInt(LETTERS);
        return first == pair.charAt(0) && second == pair.charAt(1);
    }
}
