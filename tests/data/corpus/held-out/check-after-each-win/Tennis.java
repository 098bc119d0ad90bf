package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    private String playerA;
    private String playerB;
    private boolean fiveSets;
    private boolean tiebreakers;
    private boolean slam;
    private int playerAPoints;
    private int playerBPoints;
    private int playerATiePoints;
    private int playerBTiePoints;
    private int playerAGames;
    private int playerBGames;
    private int playerASets;
    private int playerBSets;
    private int serveChanges;
    private boolean playerAServing = true;
    private String call = "Love-All";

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
        playerA = playerAName;
        playerB = playerBName;
        fiveSets = isBestOfFive;
        tiebreakers = isPlayingTiebreaks;
        slam = isGrandSlam;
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
        if (isTiebreak()) {
            if (playerAWins) {
                playerATiePoints += 1;
            } else {
                playerBTiePoints += 1;
            }
            checkTiebreak();
        } else {
            if (playerAWins) {
                playerAPoints += 1;
            } else {
                playerBPoints += 1;
            }
            checkGame();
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
        if (playerAWins) {
            playerAGames += 1;
            call = "Game: " + playerA;
        } else {
            playerBGames += 1;
            call = "Game: " + playerB;
        }
        // undo the changes of serve in a tiebreak
        if (serveChanges % 2 == 1) {
            playerAServing = !playerAServing;
        }
        serveChanges = 0;
        playerAServing = !playerAServing;
        playerAPoints = 0;
        playerBPoints = 0;
        playerATiePoints = 0;
        playerBTiePoints = 0;
        // maybe that was the last game of the set
        checkSet();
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
        String winner;
        if (playerAWins) {
            playerASets += 1;
            winner = playerA;
        } else {
            playerBSets += 1;
            winner = playerB;
        }
        playerAGames = 0;
        playerBGames = 0;
        if (isMatchOver()) {
            call = "Game, Set and Match: " + winner;
        } else {
            call = "Game and Set: " + winner;
        }
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return playerA;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return playerB;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return playerASets;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return playerBSets;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return playerAGames;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return playerBGames;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        if (isTiebreak()) {
            return String.valueOf(playerATiePoints);
        } else if (playerAPoints == 4) {
            return "AD";
        } else if (playerBPoints == 4) {
            return "--";
        } else if (playerAPoints == 3) {
            return "40";
        }
        return String.valueOf(playerAPoints * 15);
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        if (isTiebreak()) {
            return String.valueOf(playerBTiePoints);
        } else if (playerBPoints == 4) {
            return "AD";
        } else if (playerAPoints == 4) {
            return "--";
        } else if (playerBPoints == 3) {
            return "40";
        }
        return String.valueOf(playerBPoints * 15);
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        return playerAServing;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return call;
    }

    private boolean isMatchOver() {
        if (fiveSets) {
            return playerASets == 3 || playerBSets == 3;
        }
        return playerASets == 2 || playerBSets == 2;
    }

    private boolean isTiebreak() {
        return tiebreakers && playerAGames == 6 && playerBGames == 6;
    }

    private void checkGame() {
        // 4-4 is the same as 3-3
        if (playerAPoints == 4 && playerBPoints == 4) {
            playerAPoints = 3;
            playerBPoints = 3;
        }
        if (playerAPoints == 5 || (playerAPoints == 4 && playerBPoints <= 2)) {
            winGame(true);
        } else if (playerBPoints == 5 || (playerBPoints == 4 && playerAPoints <= 2)) {
            winGame(false);
        } else if (playerAPoints == 4) {
            call = "Advantage " + playerA;
        } else if (playerBPoints == 4) {
            call = "Advantage " + playerB;
        } else if (playerAPoints == 3 && playerBPoints == 3) {
            call = "Deuce";
        } else if (playerAPoints == playerBPoints) {
            call = pointName(playerAPoints) + "-All";
        } else if (!playerAServing) {
            call = pointName(playerBPoints) + "-" + pointName(playerAPoints);
        } else {
            call = pointName(playerAPoints) + "-" + pointName(playerBPoints);
        }
    }

    private void checkTiebreak() {
        int toWin = 7;
        int setsPlayed = playerASets + playerBSets;
        if (slam && ((fiveSets && setsPlayed == 4) || (!fiveSets && setsPlayed == 2))) {
            toWin = 10;
        }
        if ((playerATiePoints + playerBTiePoints) % 2 == 1) {
            playerAServing = !playerAServing;
            serveChanges++;
        }
        int lead = playerATiePoints - playerBTiePoints;
        if (playerATiePoints >= toWin && lead >= 2) {
            winGame(true);
        } else if (playerBTiePoints >= toWin && lead <= -2) {
            winGame(false);
        } else if (lead > 0) {
            call = playerATiePoints + "-" + playerBTiePoints + " " + playerA;
        } else if (lead < 0) {
            call = playerBTiePoints + "-" + playerATiePoints + " " + playerB;
        } else {
            call = playerATiePoints + "-All";
        }
    }

    private void checkSet() {
        if (playerAGames >= 6 && playerAGames >= playerBGames + 2) {
            winSet(true);
        } else if (playerBGames >= 6 && playerBGames >= playerAGames + 2) {
            winSet(false);
        } else if (tiebreakers && playerAGames + playerBGames == 13) {
            winSet(playerAGames > playerBGames);
        }
    }

    private String pointName(int points) {
        String name = "";
        switch (points) {
            case 0:
                name = "Love";
                break;
            case 1:
                name = "Fifteen";
                break;
            case 2:
                name = "Thirty";
                break;
            default:
                name = "Forty";
        }
        return name;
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
