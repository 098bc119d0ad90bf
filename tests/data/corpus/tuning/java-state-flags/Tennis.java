package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    private String nameA;
    private String nameB;
    private boolean bestOfFive;
    private boolean tiebreaks;
    private boolean grandSlam;
    private int scoreA;
    private int scoreB;
    private int gamesA;
    private int gamesB;
    private int setsA;
    private int setsB;
    private boolean advantageA;
    private boolean advantageB;
    private boolean inTiebreak;
    private boolean matchOver;
    private boolean aServing;
    private boolean aOpenedTiebreak;
    private String callOut;

    /** Starts a match in which player A serves first. */
    public Tennis(String playerAName, String playerBName, boolean isBestOfFive,
            boolean isPlayingTiebreaks, boolean isGrandSlam) {
        nameA = playerAName;
        nameB = playerBName;
        bestOfFive = isBestOfFive;
        tiebreaks = isPlayingTiebreaks;
        grandSlam = isGrandSlam;
        aServing = true;
        callOut = "";
    }

    /** Awards a point. */
    public void winPoint(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        if (inTiebreak) {
            if (playerAWins) {
                scoreA++;
            } else {
                scoreB++;
            }
            if ((scoreA + scoreB) % 2 == 1) {
                aServing = !aServing;
            }
            int limit = 7;
            if (grandSlam && ((bestOfFive && setsA + setsB == 4) || (!bestOfFive && setsA + setsB == 2))) {
                limit = 10;
            }
            if (scoreA > scoreB) {
                callOut = scoreA + "-" + scoreB + " " + nameA;
            } else if (scoreB > scoreA) {
                callOut = scoreB + "-" + scoreA + " " + nameB;
            } else {
                callOut = scoreA + "-All";
            }
            if ((scoreA >= limit || scoreB >= limit) && Math.abs(scoreA - scoreB) >= 2) {
                winGame(playerAWins);
            }
            return;
        }

        if (playerAWins) {
            if (advantageB) {
                advantageB = false;
            } else if (advantageA || (scoreA == 40 && scoreB < 40)) {
                gamesA++;
                callOut = "Game: " + nameA;
                nextGame();
                if (gamesA >= 6 && gamesA - gamesB >= 2) {
                    winSet(true);
                }
                return;
            } else if (scoreA == 40) {
                advantageA = true;
            } else if (scoreA == 30) {
                scoreA = 40;
            } else {
                scoreA += 15;
            }
        } else {
            if (advantageA) {
                advantageA = false;
            } else if (advantageB || (scoreB == 40 && scoreA < 40)) {
                gamesB++;
                callOut = "Game: " + nameB;
                nextGame();
                if (gamesB >= 6 && gamesB - gamesA >= 2) {
                    winSet(false);
                }
                return;
            } else if (scoreB == 40) {
                advantageB = true;
            } else if (scoreB == 30) {
                scoreB = 40;
            } else {
                scoreB += 15;
            }
        }

        if (advantageA) {
            callOut = "Advantage " + nameA;
        } else if (advantageB) {
            callOut = "Advantage " + nameB;
        } else if (scoreA == 40 && scoreB == 40) {
            callOut = "Deuce";
        } else if (scoreA == scoreB) {
            callOut = word(scoreA) + "-All";
        } else if (aServing) {
            callOut = word(scoreA) + "-" + word(scoreB);
        } else {
            callOut = word(scoreB) + "-" + word(scoreA);
        }
    }

    private String word(int score) {
        if (score == 15) {
            return "Fifteen";
        }
        if (score == 30) {
            return "Thirty";
        }
        if (score == 40) {
            return "Forty";
        }
        return "Love";
    }

    // gets ready for the next game
    private void nextGame() {
        scoreA = 0;
        scoreB = 0;
        advantageA = false;
        advantageB = false;
        aServing = !aServing;
        if (tiebreaks == true && gamesA == 6 && gamesB == 6) {
            inTiebreak = true;
            aOpenedTiebreak = aServing;
        }
    }

    /** Awards a whole game. */
    public void winGame(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        if (inTiebreak) {
            aServing = !aOpenedTiebreak;
            winSet(playerAWins);
        } else if (playerAWins) {
            gamesA++;
            callOut = "Game: " + nameA;
            nextGame();
            if (gamesA >= 6 && gamesA - gamesB >= 2) {
                winSet(true);
            }
        } else {
            gamesB++;
            callOut = "Game: " + nameB;
            nextGame();
            if (gamesB >= 6 && gamesB - gamesA >= 2) {
                winSet(false);
            }
        }
    }

    /** Awards a whole set. */
    public void winSet(boolean playerAWins) {
        if (matchOver) {
            return;
        }
        scoreA = 0;
        scoreB = 0;
        gamesA = 0;
        gamesB = 0;
        inTiebreak = false;
        if (playerAWins) {
            setsA++;
            callOut = "Game and Set: " + nameA;
        } else {
            setsB++;
            callOut = "Game and Set: " + nameB;
        }
        if ((bestOfFive && setsA == 3) || (!bestOfFive && setsA == 2)) {
            matchOver = true;
            callOut = "Game, Set and Match: " + nameA;
        }
        if ((bestOfFive && setsB == 3) || (!bestOfFive && setsB == 2)) {
            matchOver = true;
            callOut = "Game, Set and Match: " + nameB;
        }
    }

    /**
     * Returns player A's name.
     *
     * @return player A's name
     */
    public String getPlayerAName() {
        return nameA;
    }

    /**
     * Returns player B's name.
     *
     * @return player B's name
     */
    public String getPlayerBName() {
        return nameB;
    }

    /**
     * Returns player A's sets.
     *
     * @return player A's sets
     */
    public int getPlayerASets() {
        return setsA;
    }

    /**
     * Returns player B's sets.
     *
     * @return player B's sets
     */
    public int getPlayerBSets() {
        return setsB;
    }

    /**
     * Returns player A's games.
     *
     * @return player A's games
     */
    public int getPlayerAGames() {
        return gamesA;
    }

    /**
     * Returns player B's games.
     *
     * @return player B's games
     */
    public int getPlayerBGames() {
        return gamesB;
    }

    /**
     * Returns player A's points.
     *
     * @return player A's points
     */
    public String getPlayerAScore() {
        if (advantageA) {
            return "AD";
        } else if (advantageB) {
            return "--";
        }
        return "" + scoreA;
    }

    /**
     * Returns player B's points.
     *
     * @return player B's points
     */
    public String getPlayerBScore() {
        if (advantageB) {
            return "AD";
        } else if (advantageA) {
            return "--";
        }
        return "" + scoreB;
    }

    /**
     * Returns whether A serves.
     *
     * @return whether A serves
     */
    public boolean getPlayerAServing() {
        return aServing;
    }

    /**
     * Returns the call-out.
     *
     * @return the call-out
     */
    public String getCallOut() {
        return callOut;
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
