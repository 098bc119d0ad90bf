package project1;

import java.util.concurrent.ThreadLocalRandom;

public class LuckyOccurrenceCounter implements IOracle {
    public String getName() { return "LuckyOccurrenceCounter"; }

    public IOmen consult(String wish) {
        if (!Utilities.isLetterPair(wish)) {
            return new Sign(false, 0, 0, "Two capitals, please");
        }
        int hits = 0;
        for (int i = 0; i < 1000000; i++) {
            if (letter() == wish.charAt(0) && letter() == wish.charAt(1)) {
                hits++;
            }
        }
        return new Sign(true, hits, hits, "It came up " + hits + " times");
    }

    private char letter() {
        return (char) ('A' + ThreadLocalRandom.current().nextInt(26));
    }
}
