package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    /** Points that win a game. */
    private static final int GAME_POINTS = 4;
    /** Games that win a set. */
    private static final int SET_GAMES = 6;
    /** Points that win a tiebreak. */
    private static final int SHORT_TIEBREAK = 7;
    /** Points that win a deciding tiebreak. */
    private static final int LONG_TIEBREAK = 10;
    /** The words for points. */
    private static final String[] CALLS = {"Love", "Fifteen", "Thirty", "Forty"};
    /** The names. */
    private String firstName, secondName;
    /** Points in this game. */
    private int firstPoints, secondPoints;
    /** Games in this set. */
    private int firstGames, secondGames;
    /** Sets won. */
    private int firstSets, secondSets;
    /** The most sets that can be played. */
    private int maxSets;
    /** The kind of match. */
    private boolean isPlayingTiebreaks, isGrandSlam;
    /** Whether A opens this game. */
    private boolean firstServes;
    /** The latest call. */
    private String announcement;

    /**
     * Starts a match in which player A serves first.
     *
     * @param playerAName player A's name
     * @param playerBName player B's name
     * @param isBestOfFive true for a best of five sets, false for a best of three
     * @param isPlayingTiebreaks whether a tiebreak decides a set at 6-6
     * @param isGrandSlam whether the deciding set's tiebreak goes to ten points
     */
    public Tennis(String playerAName, String playerBName, boolean isBestOfFive,
            boolean isPlayingTiebreaks, boolean isGrandSlam) {
        firstName = playerAName;
        secondName = playerBName;
        maxSets = isBestOfFive ? 5 : 3;
        this.isPlayingTiebreaks = isPlayingTiebreaks;
        this.isGrandSlam = isGrandSlam;
        firstServes = true;
        announcement = "";
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (isOver()) {
            return;
        }
        if (playerAWins) {
            firstPoints++;
        } else {
            secondPoints++;
        }
        int gap = Math.abs(firstPoints - secondPoints);
        if (gap >= 2 && Math.max(firstPoints, secondPoints) >= pointsNeeded()) {
            winGame(playerAWins);
        } else {
            announcement = describePoints();
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (isOver()) {
            return;
        }
        boolean endsSet = isTiebreak();
        if (playerAWins) {
            firstGames++;
        } else {
            secondGames++;
        }
        firstPoints = 0;
        secondPoints = 0;
        firstServes = !firstServes;
        announcement = "Game: " + nameOf(playerAWins);
        if (Math.max(firstGames, secondGames) >= SET_GAMES && Math.abs(firstGames - secondGames) >= 2) {
            endsSet = true;
        }
        if (endsSet) {
            winSet(playerAWins);
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (isOver()) {
            return;
        }
        if (playerAWins) {
            firstSets++;
        } else {
            secondSets++;
        }
        firstGames = 0;
        secondGames = 0;
        announcement = (isOver() ? "Game, Set and Match: " : "Game and Set: ") + nameOf(playerAWins);
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return firstName;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return secondName;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return firstSets;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return secondSets;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return firstGames;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return secondGames;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        return format(firstPoints, secondPoints);
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        return format(secondPoints, firstPoints);
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        if (isTiebreak() && (firstPoints + secondPoints + 1) % 4 >= 2) {
            return !firstServes;
        }
        return firstServes;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return announcement;
    }

    /**
     * Tells whether the match is won.
     *
     * @return the result
     */
    private boolean isOver() {
        return firstSets > maxSets / 2 || secondSets > maxSets / 2;
    }

    /**
     * Tells whether this game is a tiebreak.
     *
     * @return the result
     */
    private boolean isTiebreak() {
        return isPlayingTiebreaks && firstGames == SET_GAMES && secondGames == SET_GAMES;
    }

    /**
     * Finds a player's name.
     *
     * @param first true for player A
     * @return the result
     */
    private String nameOf(boolean first) {
        return first ? firstName : secondName;
    }

    /**
     * Finds the points that win this game.
     *
     * @return the result
     */
    private int pointsNeeded() {
        if (!isTiebreak()) {
            return GAME_POINTS;
        }
        if (isGrandSlam && firstSets + secondSets == maxSets - 1) {
            return LONG_TIEBREAK;
        }
        return SHORT_TIEBREAK;
    }

    /**
     * Builds the call for the points.
     *
     * @return the result
     */
    private String describePoints() {
        int high = Math.max(firstPoints, secondPoints);
        int low = Math.min(firstPoints, secondPoints);
        String leader = nameOf(firstPoints > secondPoints);
        if (isTiebreak()) {
            return high == low ? high + "-All" : high + "-" + low + " " + leader;
        }
        if (high == low) {
            return high >= 3 ? "Deuce" : CALLS[high] + "-All";
        }
        if (high >= GAME_POINTS) {
            return "Advantage " + leader;
        }
        if (firstServes) {
            return CALLS[firstPoints] + "-" + CALLS[secondPoints];
        }
        return CALLS[secondPoints] + "-" + CALLS[firstPoints];
    }

    /**
     * Formats a player's points.
     *
     * @param own the player's points
     * @param other the opponent's points
     * @return the result
     */
    private String format(int own, int other) {
        if (isTiebreak()) {
            return "" + own;
        }
        if (own != other && Math.max(own, other) >= GAME_POINTS) {
            return own > other ? "AD" : "--";
        }
        return "" + Math.min(40, own * 15);
    }

    // The four methods below are finished. Leave them as they are.

    /**
     * Returns the scoreboard.
     *
     * @return a line for player A, then one for player B
     */
    @Override
    public String toString() {
        String line = "%2s %-12s %2d %2d %6s\n";
        return String.format(line, getPlayerAServing() ? "S>" : "", getPlayerAName(),
                        getPlayerASets(), getPlayerAGames(), getPlayerAScore())
                + String.format(line, getPlayerAServing() ? "" : "S>", getPlayerBName(),
                        getPlayerBSets(), getPlayerBGames(), getPlayerBScore());
    }

    /**
     * Awards a set for each 'a' or 'b', and skips every other character.
     *
     * @param winners who wins each set, in order
     */
    public void runSets(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') {
                winSet(winner == 'a');
            }
        }
    }

    /**
     * Awards a game for each 'a' or 'b', and skips every other character.
     *
     * @param winners who wins each game, in order
     */
    public void runGames(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') {
                winGame(winner == 'a');
            }
        }
    }

    /**
     * Awards a point for each 'a' or 'b', and skips every other character.
     *
     * @param winners who wins each point, in order
     */
    public void runPoints(String winners) {
        for (char winner : winners.toCharArray()) {
            if (winner == 'a' || winner == 'b') {
                winPoint(winner == 'a');
            }
        }
    }
}
