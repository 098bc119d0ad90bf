package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Course staff
 */
public class Tennis {
    /** The fewest points that win an ordinary game. */
    private static final int POINTS_FOR_GAME = 4;
    /** The fewest points that win a tiebreak. */
    private static final int POINTS_FOR_TIEBREAK = 7;
    /** The fewest points that win the tiebreak in a Grand Slam's deciding set. */
    private static final int POINTS_FOR_LONG_TIEBREAK = 10;
    /** The fewest games that win a set. */
    private static final int GAMES_FOR_SET = 6;
    /** The lead that it takes to win a game or a set. */
    private static final int WINNING_LEAD = 2;
    /** The points that are called Forty. */
    private static final int POINTS_AT_FORTY = 3;
    /** How the umpire calls zero to three points. */
    private static final String[] POINT_CALLS = {"Love", "Fifteen", "Thirty", "Forty"};
    /** How the scoreboard shows zero to three points. */
    private static final String[] POINT_SCORES = {"0", "15", "30", "40"};

    /** Player A's name. */
    private final String aName;
    /** Player B's name. */
    private final String bName;
    /** The sets that win this match. */
    private final int setsForMatch;
    /** Whether a tiebreak decides a set at 6-6. */
    private final boolean isPlayingTiebreaks;
    /** Whether the deciding set's tiebreak is a long one. */
    private final boolean isGrandSlam;

    /** Player A's sets in this match. */
    private int aSets;
    /** Player B's sets in this match. */
    private int bSets;
    /** Player A's games in this set. */
    private int aGames;
    /** Player B's games in this set. */
    private int bGames;
    /** Player A's points in this game. */
    private int aPoints;
    /** Player B's points in this game. */
    private int bPoints;
    /** Whether player A serves the first point of this game. */
    private boolean aOpensGame = true;
    /** The latest announcement. */
    private String callOut = "";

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
        aName = playerAName;
        bName = playerBName;
        setsForMatch = isBestOfFive ? 3 : 2;
        this.isPlayingTiebreaks = isPlayingTiebreaks;
        this.isGrandSlam = isGrandSlam;
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (isMatchOver()) {
            return;
        }
        if (playerAWins) {
            aPoints++;
        } else {
            bPoints++;
        }
        if (isWon(aPoints, bPoints, pointsNeeded())) {
            winGame(playerAWins);
        } else if (isTiebreak()) {
            callOut = tiebreakCall();
        } else {
            callOut = gameCall();
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (isMatchOver()) {
            return;
        }
        boolean wasTiebreak = isTiebreak();
        if (playerAWins) {
            aGames++;
        } else {
            bGames++;
        }
        aPoints = 0;
        bPoints = 0;
        aOpensGame = !aOpensGame;
        if (wasTiebreak || isWon(aGames, bGames, GAMES_FOR_SET)) {
            winSet(playerAWins);
        } else {
            callOut = "Game: " + name(playerAWins);
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (isMatchOver()) {
            return;
        }
        if (playerAWins) {
            aSets++;
        } else {
            bSets++;
        }
        aGames = 0;
        bGames = 0;
        String won = isMatchOver() ? "Game, Set and Match" : "Game and Set";
        callOut = won + ": " + name(playerAWins);
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return aName;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return bName;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return aSets;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return bSets;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return aGames;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return bGames;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        return score(aPoints, bPoints);
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        return score(bPoints, aPoints);
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        // A tiebreak's serve goes round in fours: opener, other, other, opener.
        int turn = (aPoints + bPoints) % 4;
        if (isTiebreak() && (turn == 1 || turn == 2)) {
            return !aOpensGame;
        }
        return aOpensGame;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return callOut;
    }

    /**
     * Looks up a player's name.
     *
     * @param isPlayerA true for player A, false for player B
     * @return that player's name
     */
    private String name(boolean isPlayerA) {
        return isPlayerA ? aName : bName;
    }

    /**
     * Tells whether a game or a set has been won.
     *
     * @param aCount player A's points or games
     * @param bCount player B's points or games
     * @param needed the fewest that can win
     * @return whether either player has the count needed and a winning lead
     */
    private static boolean isWon(int aCount, int bCount, int needed) {
        return Math.max(aCount, bCount) >= needed && Math.abs(aCount - bCount) >= WINNING_LEAD;
    }

    /**
     * Tells whether the match is over.
     *
     * @return whether either player has won it
     */
    private boolean isMatchOver() {
        return aSets == setsForMatch || bSets == setsForMatch;
    }

    /**
     * Tells what kind of game this is.
     *
     * @return true for a tiebreak, false for an ordinary game
     */
    private boolean isTiebreak() {
        return isPlayingTiebreaks && aGames == GAMES_FOR_SET && bGames == GAMES_FOR_SET;
    }

    /**
     * Works out how long this game is.
     *
     * @return the fewest points that can win it
     */
    private int pointsNeeded() {
        if (!isTiebreak()) {
            return POINTS_FOR_GAME;
        }
        boolean isDecidingSet = aSets == bSets && aSets == setsForMatch - 1;
        return isGrandSlam && isDecidingSet ? POINTS_FOR_LONG_TIEBREAK : POINTS_FOR_TIEBREAK;
    }

    /**
     * Writes one player's points for the scoreboard.
     *
     * @param points that player's points
     * @param opponentPoints the other player's points
     * @return what the scoreboard shows
     */
    private String score(int points, int opponentPoints) {
        if (isTiebreak()) {
            return String.valueOf(points);
        }
        if (Math.max(points, opponentPoints) <= POINTS_AT_FORTY) {
            return POINT_SCORES[points];
        }
        if (points == opponentPoints) {
            return POINT_SCORES[POINTS_AT_FORTY];
        }
        return points > opponentPoints ? "AD" : "--";
    }

    /**
     * Calls the score of an ordinary game that is under way.
     *
     * @return the call-out
     */
    private String gameCall() {
        boolean isLevel = aPoints == bPoints;
        if (Math.min(aPoints, bPoints) >= POINTS_AT_FORTY) {
            return isLevel ? "Deuce" : "Advantage " + leader();
        }
        String aCall = POINT_CALLS[aPoints];
        String bCall = POINT_CALLS[bPoints];
        if (isLevel) {
            return aCall + "-All";
        }
        return aOpensGame ? aCall + "-" + bCall : bCall + "-" + aCall;
    }

    /**
     * Calls the score of a tiebreak that is under way.
     *
     * @return the call-out
     */
    private String tiebreakCall() {
        if (aPoints == bPoints) {
            return aPoints + "-All";
        }
        return Math.max(aPoints, bPoints) + "-" + Math.min(aPoints, bPoints) + " " + leader();
    }

    /**
     * Tells who leads this game.
     *
     * @return the name of the player who has more points
     */
    private String leader() {
        return name(aPoints > bPoints);
    }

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
