package project1;

/** How often a pair came up. */
class CountOmen implements IOmen {
    private final String request;
    private final int matches;

    CountOmen(String request, int matches) {
        this.request = request;
        this.matches = matches;
    }

    @Override
    public boolean isValid() {
        return Utilities.isLetterPair(request);
    }

    @Override
    public int getNumber() {
        return matches;
    }

    @Override
    public double getFavour() {
        return matches;
    }

    @Override
    public String summary() {
        return isValid() ? matches + " matches" : "Ask for two uppercase letters";
    }

    @Override
    public String details() {
        if (!isValid()) {
            return summary();
        }
        return request + " came up " + matches + " times in " + LuckyOccurrenceCounter.DRAWS + ".";
    }
}
