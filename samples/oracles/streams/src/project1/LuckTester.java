package project1;

import java.util.stream.IntStream;

class LuckTester implements IOracle {
    public String getName() {
        return "Fortuna";
    }

    public IOmen consult(String request) {
        boolean valid = Utilities.isLetterPair(request);
        int draws = !valid ? 0
                : IntStream.iterate(1, n -> n + 1).filter(n -> Utilities.hit(request)).findFirst().getAsInt();
        return new IOmen() {
            public boolean isValid() { return valid; }
            public int getNumber() { return draws; }
            public double getFavour() { return 1000 - draws; }
            public String summary() { return "draws: " + draws; }
            public String details() { return getName() + ": " + summary(); }
        };
    }
}
