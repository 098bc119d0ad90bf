package project1;

public class LuckyOccurrenceCounter implements IOracle {
    public String getName() { return "LuckyOccurrenceCounter"; }

    public IOmen consult(String wish) {
        if (!Utilities.isLetterPair(wish)) {
            return new Sign(false, 0, 0, "Two capitals, please");
        }
        int hits = 1000000 / 676;
        return new Sign(true, hits, hits, "It came up " + hits + " times");
    }
}
