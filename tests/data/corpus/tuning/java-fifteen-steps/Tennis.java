package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    /** The names. */
    private String a, b;
    /** Points: 0, 15, 30 or 40, or the count in a tiebreak. */
    private int ptsA, ptsB;
    /** Games. */
    private int gmA, gmB;
    /** Sets. */
    private int stA, stB;
    /** 1 if A has the advantage, -1 if B has it, or else 0. */
    private int adv;
    /** The settings. */
    private boolean bo5, ties, gs;
    /** Whether it is a tiebreak, and whether the match has ended. */
    private boolean tie, ended;
    /** Whether A serves. */
    private boolean serve = true;
    /** Whether A serves after the tiebreak. */
    private boolean nextServe;
    /** The call-out. */
    private String out = "";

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
        a = playerAName;
        b = playerBName;
        bo5 = isBestOfFive;
        ties = isPlayingTiebreaks;
        gs = isGrandSlam;
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (ended == false) {
            if (tie) {
                tiePoint(playerAWins);
            } else if (ptsA == 40 && ptsB == 40) {
                adv += playerAWins ? 1 : -1;
                if (adv == 2 || adv == -2) {
                    winGame(playerAWins);
                } else if (adv == 0) {
                    out = "Deuce";
                } else {
                    out = "Advantage " + (adv == 1 ? a : b);
                }
            } else if ((playerAWins && ptsA == 40) || (!playerAWins && ptsB == 40)) {
                winGame(playerAWins);
            } else {
                if (playerAWins) {
                    ptsA += ptsA == 30 ? 10 : 15;
                } else {
                    ptsB += ptsB == 30 ? 10 : 15;
                }
                if (ptsA == 40 && ptsB == 40) {
                    out = "Deuce";
                } else if (ptsA == ptsB) {
                    out = word(ptsA) + "-All";
                } else if (serve) {
                    out = word(ptsA) + "-" + word(ptsB);
                } else {
                    out = word(ptsB) + "-" + word(ptsA);
                }
            }
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (ended == false) {
            ptsA = 0;
            ptsB = 0;
            adv = 0;
            serve = !serve;
            if (playerAWins) {
                gmA++;
                out = "Game: " + a;
                if (tie || (gmA > 5 && gmA - gmB > 1)) {
                    winSet(true);
                }
            } else {
                gmB++;
                out = "Game: " + b;
                if (tie || (gmB > 5 && gmB - gmA > 1)) {
                    winSet(false);
                }
            }
            if (ties && gmA == 6 && gmB == 6) {
                tie = true;
                nextServe = !serve;
            }
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (ended == false) {
            if (tie) {
                serve = nextServe;
                tie = false;
            }
            gmA = 0;
            gmB = 0;
            if (playerAWins) {
                stA++;
                out = "Game and Set: " + a;
            } else {
                stB++;
                out = "Game and Set: " + b;
            }
            if (stA == 3 || stB == 3 || (!bo5 && (stA == 2 || stB == 2))) {
                ended = true;
                out = "Game, Set and Match: " + (playerAWins ? a : b);
            }
        }
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return a;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return b;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return stA;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return stB;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return gmA;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return gmB;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        if (adv != 0) {
            return adv == 1 ? "AD" : "--";
        }
        return String.valueOf(ptsA);
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        if (adv != 0) {
            return adv == -1 ? "AD" : "--";
        }
        return String.valueOf(ptsB);
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        return serve;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return out;
    }

    /**
     * Turns points into a word.
     *
     * @param pts the points
     * @return the result
     */
    private String word(int pts) {
        String result = "Love";
        if (pts == 15) {
            result = "Fifteen";
        } else if (pts == 30) {
            result = "Thirty";
        } else if (pts == 40) {
            result = "Forty";
        }
        return result;
    }

    /**
     * Plays a point of a tiebreak.
     *
     * @param forA true if A wins it
     */
    private void tiePoint(boolean forA) {
        if (forA) {
            ptsA++;
        } else {
            ptsB++;
        }
        if ((ptsA + ptsB) % 2 != 0) {
            serve = !serve;
        }
        int max = 7;
        if (gs && stA == stB && stA == (bo5 ? 2 : 1)) {
            max = 10;
        }
        if ((ptsA >= max || ptsB >= max) && Math.abs(ptsA - ptsB) > 1) {
            winGame(forA);
        } else if (ptsA > ptsB) {
            out = ptsA + "-" + ptsB + " " + a;
        } else if (ptsB > ptsA) {
            out = ptsB + "-" + ptsA + " " + b;
        } else {
            out = ptsA + "-All";
        }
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
