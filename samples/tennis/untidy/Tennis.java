package hw2;

/**
 * A match, with each count in an array of two: A's, then B's.
 */
public class Tennis {
    /** The words for 0 to 3 points. */
    private static final String[] CALLS = {"Love", "Fifteen", "Thirty", "Forty"};
    /** The scoreboard's figures for 0 to 3 points. */
    private static final String[] SCORES = {" 0", "15", "30", "40"};
    /** The sides of the match. */
    private enum Player { A, B }
    /** The players. */
    private final String[] names;
    /** The sets that win the match. */
    private final int setsNeeded;
    /** Whether 6-6 starts a tiebreak. */
    private final boolean tiebreaks;
    /** Whether this is a Grand Slam. */
    private final boolean grandSlam;
    /** Sets won. */
    private int[] sets = new int[2];
    /** Games won in this set. */
    private int[] games = new int[2];
    /** Points won in this game. */
    private int[] points = new int[2];
    /** Who opens this game. */
    int server;
    /** How often the serve has changed in this tiebreak. */
    private int changes;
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
        this.tiebreaks = tiebreaks;
        this.grandSlam = grandSlam;
    }

    /**
     * Awards a set.
     * @param aWins whether A wins it
     */
    public void winSet(boolean aWins) {
        if (isOver()) return;
        int winner = aWins ? 0 : 1;
        sets[winner]++;
        for (int i = 0; i < 2; i++) games[i] = 0; // a new set
        call = (isOver() ? "Game, Set and Match: " : "Game and Set: ") + names[winner];
    }

    /**
     * Awards a game.
     * @param aWins whether A wins it
     */
    public void winGame(boolean aWins) {
        if (isOver()) return;
        int winner = aWins ? 0 : 1;
        boolean tiebreak = inTiebreak();
        games[winner]++;
        points = new int[2];
        server = 1 - server;
        call = "Game: " + names[winner];
        if (tiebreak || games[winner] >= 6 && games[winner] - games[1 - winner] >= 2) winSet(aWins);
    }

    /**
     * Awards a point.
     * @param aWins whether A wins it
     */
    public void winPoint(boolean aWins) {
        if (isOver()) return;
        points[aWins ? 0 : 1]++;
        int high = Math.max(points[0], points[1]);
        int low = Math.min(points[0], points[1]);
        String leader = names[points[0] == high ? 0 : 1];
        if (high >= pointsNeeded() && high - low >= 2) {
            winGame(aWins);
        } else if (inTiebreak()) {
            call = high == low ? high + "-All" : high + "-" + low + " " + leader;
        } else if (high == low) {
            call = low >= 3 ? "Deuce" : CALLS[low] + "-All";
        } else if (low >= 3) {
            call = "Advantage " + leader;
        } else {
            call = CALLS[points[server]] + "-" + CALLS[points[1 - server]];
        }
    }

    private boolean isOver() { return Math.max(sets[0], sets[1]) >= setsNeeded; }

    /** @return whether this game is a tiebreak */
    private boolean inTiebreak() { return tiebreaks && games[0] == 6 && games[1] == 6; }

    /** @return the points that win this game */
    private int pointsNeeded() {
      if (!inTiebreak()) return 4;
        return grandSlam && Math.min(sets[0], sets[1]) == setsNeeded - 1 ? 10 : 7;
    }

    /**
     * Writes a player's points.
     * @param player 0 or 1
     * @return text two characters wide
     */
    private String score(int player) {
        int mine = points[player];
        int theirs = points[1 - player];
        if (inTiebreak()) return String.format("%2d", mine);
        if (Math.max(mine, theirs) > 3 && mine != theirs) return mine > theirs ? "AD" : " –";
        return SCORES[Math.min(mine, 3)];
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
        changes = inTiebreak() ? (points[0] + points[1] + 1) / 2 : 0;
        return (server + changes) % 2 == 0;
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
