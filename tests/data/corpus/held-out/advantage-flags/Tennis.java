package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    private String aName;
    private String bName;
    private boolean bestOfFive;
    private boolean tiebreaks;
    private boolean grandSlam;
    private int aScore;
    private int bScore;
    private int aGames;
    private int bGames;
    private int aSets;
    private int bSets;
    private boolean aAdvantage;
    private boolean bAdvantage;
    private boolean inTiebreak;
    private boolean aServing;
    private boolean aServedFirst;
    private boolean matchOver;
    private String callOut;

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
        bestOfFive = isBestOfFive;
        tiebreaks = isPlayingTiebreaks;
        grandSlam = isGrandSlam;
        aServing = true;
        callOut = "";
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        if (inTiebreak) {
            int limit = 7;
            if (grandSlam && bestOfFive && aSets == 2 && bSets == 2) {
                limit = 10;
            }
            if (grandSlam && !bestOfFive && aSets == 1 && bSets == 1) {
                limit = 10;
            }
            if (playerAWins) {
                aScore++;
            } else {
                bScore++;
            }
            if ((aScore + bScore) % 2 != 0) {
                aServing = !aServing;
            }
            if (aScore == bScore) {
                callOut = aScore + "-All";
            } else if (aScore > bScore) {
                callOut = aScore + "-" + bScore + " " + aName;
            } else {
                callOut = bScore + "-" + aScore + " " + bName;
            }
            if (Math.max(aScore, bScore) >= limit && Math.abs(aScore - bScore) >= 2) {
                winGame(playerAWins);
            }
            return;
        }
        if (playerAWins) {
            if (aAdvantage || (aScore == 40 && bScore < 40)) {
                winGame(true);
                return;
            } else if (bAdvantage) {
                bAdvantage = false;
            } else if (aScore == 40) {
                aAdvantage = true;
            } else if (aScore == 30) {
                aScore = 40;
            } else {
                aScore += 15;
            }
        } else {
            if (bAdvantage || (bScore == 40 && aScore < 40)) {
                winGame(false);
                return;
            } else if (aAdvantage) {
                aAdvantage = false;
            } else if (bScore == 40) {
                bAdvantage = true;
            } else if (bScore == 30) {
                bScore = 40;
            } else {
                bScore += 15;
            }
        }
        if (aAdvantage) {
            callOut = "Advantage " + aName;
        } else if (bAdvantage) {
            callOut = "Advantage " + bName;
        } else if (aScore == 40 && bScore == 40) {
            callOut = "Deuce";
        } else if (aScore == bScore) {
            callOut = toWord(aScore) + "-All";
        } else if (aServing) {
            callOut = toWord(aScore) + "-" + toWord(bScore);
        } else {
            callOut = toWord(bScore) + "-" + toWord(aScore);
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        aScore = 0;
        bScore = 0;
        aAdvantage = false;
        bAdvantage = false;
        aServing = !aServing;
        if (inTiebreak) {
            aServing = !aServedFirst;
            winSet(playerAWins);
            return;
        }
        if (playerAWins) {
            aGames++;
            callOut = "Game: " + aName;
        } else {
            bGames++;
            callOut = "Game: " + bName;
        }
        if (aGames >= 6 && aGames - bGames >= 2) {
            winSet(true);
        } else if (bGames >= 6 && bGames - aGames >= 2) {
            winSet(false);
        } else if (tiebreaks && aGames == 6 && bGames == 6) {
            inTiebreak = true;
            aServedFirst = aServing;
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        aGames = 0;
        bGames = 0;
        inTiebreak = false;
        if (playerAWins) {
            aSets++;
            callOut = "Game and Set: " + aName;
            if ((bestOfFive && aSets == 3) || (!bestOfFive && aSets == 2)) {
                callOut = "Game, Set and Match: " + aName;
                matchOver = true;
            }
        } else {
            bSets++;
            callOut = "Game and Set: " + bName;
            if ((bestOfFive && bSets == 3) || (!bestOfFive && bSets == 2)) {
                callOut = "Game, Set and Match: " + bName;
                matchOver = true;
            }
        }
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
        if (aAdvantage) {
            return "AD";
        }
        if (bAdvantage) {
            return "--";
        }
        return "" + aScore;
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        if (bAdvantage) {
            return "AD";
        }
        if (aAdvantage) {
            return "--";
        }
        return "" + bScore;
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        return aServing;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return callOut;
    }

    private String toWord(int score) {
        if (score == 0) {
            return "Love";
        } else if (score == 15) {
            return "Fifteen";
        } else if (score == 30) {
            return "Thirty";
        }
        return "Forty";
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
