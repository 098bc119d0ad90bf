package project1;

import java.util.Random;

/** Counts how many of a million random pairs of letters match the request. */
public class LuckyOccurrenceCounter implements IOracle {
    static final int DRAWS = 1_000_000;

    private final Random random = new Random();

    @Override
    public String getName() {
        return "Lucky occurrence counter";
    }

    @Override
    public IOmen consult(String request) {
        if (!Utilities.isLetterPair(request)) {
            return new CountOmen(request, 0);
        }
        int matches = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            if (Utilities.drawMatches(random, request)) {
                matches++;
            }
        }
        return new CountOmen(request, matches);
    }
}
