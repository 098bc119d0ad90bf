package project1;

import java.util.stream.IntStream;

class LuckyOccurrenceCounter implements IOracle {
    public String getName() {
        return "Abundantia";
    }

    public IOmen consult(String request) {
        boolean valid = Utilities.isLetterPair(request);
        long matches = IntStream.range(0, valid ? 1_000_000 : 0).filter(n -> Utilities.hit(request)).count();
        return new IOmen() {
            public boolean isValid() { return valid; }
            public int getNumber() { return (int) matches; }
            public double getFavour() { return matches / 1e6; }
            public String summary() { return "matches: " + matches; }
            public String details() { return getName() + ": " + summary(); }
        };
    }
}
