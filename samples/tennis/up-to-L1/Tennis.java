package hw2;

/**
 * A match, with each count in an array of two: A's, then B's.
 * @author A student
 */
public class Tennis {
    /** The players. */
    private final String[] names;
    /** The sets that win the match. */
    private final int setsNeeded;
    /** Sets won. */
    private int[] sets = new int[2];
    /** Games won in this set. */
    private int[] games = new int[2];
    /** The latest call. */
    private String call;

    /**
     * Starts the match.
     * @param nameA player A
     * @param nameB player B
     * @param bestOfFive whether three sets are needed
     * @param tiebreaks whether 6-6 starts a tiebreak
     * @param grandSlam whether this is a Grand Slam
     */
    public Tennis(String nameA, String nameB, boolean bestOfFive, boolean tiebreaks, boolean grandSlam) {
        this.names = new String[] {nameA, nameB};
        this.setsNeeded = bestOfFive ? 3 : 2;
    }

    /**
     * Awards a set.
     * @param aWins whether A wins it
     */
    public void winSet(boolean aWins) {
        if (isOver()) return;
        int winner = aWins ? 0 : 1;
        sets[winner]++;
        games = new int[2];
        call = (isOver() ? "Game, Set and Match: " : "Game and Set: ") + names[winner];
    }

    /**
     * Awards a game.
     * @param aWins whether A wins it
     */
    public void winGame(boolean aWins) { }

    /**
     * Awards a point.
     * @param aWins whether A wins it
     */
    public void winPoint(boolean aWins) { }

    /** @return whether the match is won */
    private boolean isOver() { return Math.max(sets[0], sets[1]) >= setsNeeded; }

    /**
     * Writes a player's points.
     * @param player 0 or 1
     * @return text two characters wide
     */
    private String score(int player) {
        return " 0";
    }

    /** @return A's sets */
    public int getPlayerASets() { return sets[0]; }

    /** @return B's sets */
    public int getPlayerBSets() { return sets[1]; }

    /** @return A's games */
    public int getPlayerAGames() { return games[0]; }

    /** @return B's games */
    public int getPlayerBGames() { return games[1]; }

    /** @return A's points */
    public String getPlayerAScore() { return score(0); }

    /** @return B's points */
    public String getPlayerBScore() { return score(1); }

    /** @return whether A serves next */
    public boolean getPlayerAServing() {
        return true;
    }

    /** @return the latest call */
    public String getCallOut() { return call; }

    public String toString() {
        String line = "%2s %-12s %2d %2d %6s\n";
        return String.format(line, getPlayerAServing() ? "S>" : "", names[0], sets[0], games[0], score(0))
            + String.format(line, getPlayerAServing() ? "" : "S>", names[1], sets[1], games[1], score(1));
    }

    public void runSets(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') winSet(winner == 'a');
        }
    }

    public void runGames(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') winGame(winner == 'a');
        }
    }

    public void runPoints(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') winPoint(winner == 'a');
        }
    }
}
