package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    /** The players' names. */
    private String alphaName, betaName;
    /** Points won in this game. */
    private int alphaRallies, betaRallies;
    /** Games won in this set. */
    private int alphaGameCount, betaGameCount;
    /** Sets won. */
    private int alphaSetCount, betaSetCount;
    /** Sets that the leader still needs. */
    private int setsLeft;
    /** Sets that win the match. */
    private int setTarget;
    /** The number of this game in the match. */
    private int gameNumber = 1;
    /** Points that win this tiebreak, or 0 in a normal game. */
    private int tiebreakTo;
    /** The rules of this match. */
    private boolean allowTiebreak, longFinal;
    /** What the umpire said last. */
    private String lastCall = "";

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
        alphaName = playerAName;
        betaName = playerBName;
        setTarget = 2;
        if (isBestOfFive) {
            setTarget = 3;
        }
        setsLeft = setTarget;
        allowTiebreak = isPlayingTiebreaks;
        longFinal = isGrandSlam;
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (setsLeft == 0) return;
        int winnerPoints = playerAWins ? ++alphaRallies : ++betaRallies;
        int loserPoints = playerAWins ? betaRallies : alphaRallies;
        boolean clear = winnerPoints > loserPoints + 1;
        if (tiebreakTo > 0) {
            if (winnerPoints >= tiebreakTo && clear) {
                winGame(playerAWins);
            } else if (winnerPoints == loserPoints) {
                lastCall = String.format("%d-All", winnerPoints);
            } else if (alphaRallies > betaRallies) {
                lastCall = String.format("%d-%d %s", alphaRallies, betaRallies, alphaName);
            } else {
                lastCall = String.format("%d-%d %s", betaRallies, alphaRallies, betaName);
            }
            return;
        }
        if (winnerPoints > 3 && clear) {
            winGame(playerAWins);
            return;
        }
        String[] terms = {"Love", "Fifteen", "Thirty", "Forty"};
        if (winnerPoints == loserPoints && winnerPoints > 2) {
            lastCall = "Deuce";
        } else if (winnerPoints > 3) {
            lastCall = "Advantage " + (playerAWins ? alphaName : betaName);
        } else if (winnerPoints == loserPoints) {
            lastCall = terms[winnerPoints] + "-All";
        } else if (!getPlayerAServing()) {
            lastCall = terms[betaRallies] + "-" + terms[alphaRallies];
        } else {
            lastCall = terms[alphaRallies] + "-" + terms[betaRallies];
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (setsLeft == 0) return;
        int winnerGames = playerAWins ? ++alphaGameCount : ++betaGameCount;
        int loserGames = playerAWins ? betaGameCount : alphaGameCount;
        alphaRallies = betaRallies = 0;
        gameNumber++;
        if (tiebreakTo > 0 || (winnerGames > 5 && winnerGames > loserGames + 1)) {
            winSet(playerAWins);
            return;
        }
        lastCall = "Game: " + (playerAWins ? alphaName : betaName);
        if (allowTiebreak && winnerGames == 6 && loserGames == 6) {
            tiebreakTo = 7;
            if (longFinal && setsLeft == 1 && alphaSetCount == betaSetCount) {
                tiebreakTo = 10;
            }
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (setsLeft == 0) return;
        if (playerAWins) alphaSetCount++;
        else betaSetCount++;
        setsLeft = setTarget - Math.max(alphaSetCount, betaSetCount);
        alphaGameCount = betaGameCount = 0;
        tiebreakTo = 0;
        String who = playerAWins ? alphaName : betaName;
        if (setsLeft == 0) lastCall = "Game, Set and Match: " + who;
        else lastCall = "Game and Set: " + who;
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return alphaName;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return betaName;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return alphaSetCount;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return betaSetCount;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return alphaGameCount;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return betaGameCount;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        return cell(alphaRallies, betaRallies);
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        return cell(betaRallies, alphaRallies);
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        int changes = 0;
        if (tiebreakTo > 0) {
            changes = (alphaRallies + betaRallies + 1) / 2;
        }
        return (gameNumber + changes) % 2 == 1;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return lastCall;
    }

    /**
     * Gives a player's points for the scoreboard.
     *
     * @param mine the player's points
     * @param theirs the opponent's points
     * @return the result
     */
    private String cell(int mine, int theirs) {
        if (tiebreakTo > 0) return Integer.toString(mine);
        if (mine == 0) return "0";
        if (mine == 1) return "15";
        if (mine == 2) return "30";
        if (theirs < 3 || mine == theirs) return "40";
        return mine > theirs ? "AD" : "--";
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
