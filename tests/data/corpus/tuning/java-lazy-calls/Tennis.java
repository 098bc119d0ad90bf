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
    private boolean playTiebreaks;
    private boolean slam;
    private int aPoints = 0;
    private int bPoints = 0;
    private int aTiePoints = 0;
    private int bTiePoints = 0;
    private int aGames = 0;
    private int bGames = 0;
    private int aSets = 0;
    private int bSets = 0;
    private boolean serveA;
    private boolean justWonGame = false;
    private boolean justWonSet = false;
    private String lastWinner = "";

    /** Starts a match in which player A serves first. */
    public Tennis(String playerAName, String playerBName, boolean isBestOfFive,
            boolean isPlayingTiebreaks, boolean isGrandSlam) {
        playerA = playerAName;
        playerB = playerBName;
        fiveSets = isBestOfFive;
        playTiebreaks = isPlayingTiebreaks;
        slam = isGrandSlam;
        serveA = true;
    }

    private boolean isOver() {
        if (fiveSets) {
            return aSets == 3 || bSets == 3;
        } else {
            return aSets == 2 || bSets == 2;
        }
    }

    private boolean isTiebreak() {
        if (playTiebreaks && aGames == 6 && bGames == 6) {
            return true;
        }
        return false;
    }

    /** Awards a point. */
    public void winPoint(boolean playerAWins) {
        if (isOver() == false) {
            justWonGame = false;
            justWonSet = false;
            if (isTiebreak()) {
                if (playerAWins) {
                    aTiePoints = aTiePoints + 1;
                } else {
                    bTiePoints = bTiePoints + 1;
                }
                checkTiebreak();
            } else {
                if (playerAWins) {
                    aPoints = aPoints + 1;
                } else {
                    bPoints = bPoints + 1;
                }
                checkGame();
            }
        }
    }

    private void checkGame() {
        if (aPoints > 3 && aPoints > bPoints + 1) {
            winGame(true);
        } else if (bPoints > 3 && bPoints > aPoints + 1) {
            winGame(false);
        }
    }

    private void checkTiebreak() {
        boolean lastSet = false;
        if (fiveSets && aSets == 2 && bSets == 2) {
            lastSet = true;
        } else if (!fiveSets && aSets == 1 && bSets == 1) {
            lastSet = true;
        }
        if (slam && lastSet) {
            if (aTiePoints > 9 && aTiePoints > bTiePoints + 1) {
                winGame(true);
            } else if (bTiePoints > 9 && bTiePoints > aTiePoints + 1) {
                winGame(false);
            }
        } else {
            if (aTiePoints > 6 && aTiePoints > bTiePoints + 1) {
                winGame(true);
            } else if (bTiePoints > 6 && bTiePoints > aTiePoints + 1) {
                winGame(false);
            }
        }
    }

    /** Awards a whole game. */
    public void winGame(boolean playerAWins) {
        if (isOver()) {
            return;
        }
        boolean wasTiebreak = isTiebreak();
        if (playerAWins) {
            aGames = aGames + 1;
            lastWinner = playerA;
        } else {
            bGames = bGames + 1;
            lastWinner = playerB;
        }
        aPoints = 0;
        bPoints = 0;
        aTiePoints = 0;
        bTiePoints = 0;
        if (serveA) {
            serveA = false;
        } else {
            serveA = true;
        }
        justWonSet = false;
        justWonGame = true;
        if (wasTiebreak) {
            winSet(playerAWins);
        } else if (aGames > 5 && aGames > bGames + 1) {
            winSet(true);
        } else if (bGames > 5 && bGames > aGames + 1) {
            winSet(false);
        }
    }

    /** Awards a whole set. */
    public void winSet(boolean playerAWins) {
        if (isOver()) {
            return;
        }
        if (playerAWins) {
            aSets = aSets + 1;
            lastWinner = playerA;
        } else {
            bSets = bSets + 1;
            lastWinner = playerB;
        }
        aGames = 0;
        bGames = 0;
        justWonSet = true;
    }

    /**
     * Returns player A's name.
     *
     * @return player A's name
     */
    public String getPlayerAName() {
        return playerA;
    }

    /**
     * Returns player B's name.
     *
     * @return player B's name
     */
    public String getPlayerBName() {
        return playerB;
    }

    /**
     * Returns player A's sets.
     *
     * @return player A's sets
     */
    public int getPlayerASets() {
        return aSets;
    }

    /**
     * Returns player B's sets.
     *
     * @return player B's sets
     */
    public int getPlayerBSets() {
        return bSets;
    }

    /**
     * Returns player A's games.
     *
     * @return player A's games
     */
    public int getPlayerAGames() {
        return aGames;
    }

    /**
     * Returns player B's games.
     *
     * @return player B's games
     */
    public int getPlayerBGames() {
        return bGames;
    }

    /**
     * Returns player A's points.
     *
     * @return player A's points
     */
    public String getPlayerAScore() {
        if (isTiebreak()) {
            return aTiePoints + "";
        } else if (aPoints < 3) {
            return aPoints * 15 + "";
        } else if (aPoints > 3 && aPoints > bPoints) {
            return "AD";
        } else if (bPoints > 3 && bPoints > aPoints) {
            return "--";
        } else {
            return "40";
        }
    }

    /**
     * Returns player B's points.
     *
     * @return player B's points
     */
    public String getPlayerBScore() {
        if (isTiebreak()) {
            return bTiePoints + "";
        } else if (bPoints < 3) {
            return bPoints * 15 + "";
        } else if (bPoints > 3 && bPoints > aPoints) {
            return "AD";
        } else if (aPoints > 3 && aPoints > bPoints) {
            return "--";
        } else {
            return "40";
        }
    }

    /**
     * Returns whether A serves.
     *
     * @return whether A serves
     */
    public boolean getPlayerAServing() {
        if (isTiebreak() && (aTiePoints + bTiePoints + 1) / 2 % 2 == 1) {
            return !serveA;
        }
        return serveA;
    }

    /**
     * Returns the call-out.
     *
     * @return the call-out
     */
    public String getCallOut() {
        if (isOver()) {
            return "Game, Set and Match: " + lastWinner;
        }
        if (justWonSet) {
            return "Game and Set: " + lastWinner;
        }
        if (justWonGame) {
            return "Game: " + lastWinner;
        }
        if (isTiebreak()) {
            if (aTiePoints > bTiePoints) {
                return aTiePoints + "-" + bTiePoints + " " + playerA;
            } else if (aTiePoints < bTiePoints) {
                return bTiePoints + "-" + aTiePoints + " " + playerB;
            }
            return aTiePoints + "-All";
        }
        if (aPoints >= 3 && bPoints >= 3) {
            if (aPoints == bPoints) {
                return "Deuce";
            } else if (aPoints > bPoints) {
                return "Advantage " + playerA;
            } else {
                return "Advantage " + playerB;
            }
        }
        String a = "Love";
        String b = "Love";
        if (aPoints == 1) a = "Fifteen";
        if (aPoints == 2) a = "Thirty";
        if (aPoints == 3) a = "Forty";
        if (bPoints == 1) b = "Fifteen";
        if (bPoints == 2) b = "Thirty";
        if (bPoints == 3) b = "Forty";
        if (aPoints == bPoints) {
            return a + "-All";
        }
        if (!serveA) {
            return b + "-" + a;
        }
        return a + "-" + b;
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
