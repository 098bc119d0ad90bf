package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    private String nameA, nameB;
    private int pointsA = 0, pointsB = 0;
    private int gamesA = 0, gamesB = 0;
    private int setsA = 0, setsB = 0;
    private String displayA = "0", displayB = "0";
    private String announcement = "";
    private int setsNeeded;
    private int server = 1;
    private int nextServer = 2;
    private int servesLeft = 0;
    private boolean isPlayingTiebreaks;
    private boolean isGrandSlam;
    private boolean tie = false;
    private boolean done = false;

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
        nameA = playerAName;
        nameB = playerBName;
        this.isPlayingTiebreaks = isPlayingTiebreaks;
        this.isGrandSlam = isGrandSlam;
        if (isBestOfFive == true) {
            setsNeeded = 3;
        } else {
            setsNeeded = 2;
        }
    }

    /**
     * Awards a point.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winPoint(boolean playerAWins) {
        if (done == false) {
            if (playerAWins == true) {
                pointForA();
            } else {
                pointForB();
            }
        }
    }

    /**
     * Awards a whole game.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winGame(boolean playerAWins) {
        if (done == true) {
            return;
        }
        pointsA = 0;
        pointsB = 0;
        displayA = "0";
        displayB = "0";
        // 1 is player A and 2 is player B
        server = nextServer;
        nextServer = 3 - server;
        if (playerAWins == true) {
            gamesA = gamesA + 1;
            announcement = "Game: " + nameA;
            if (tie || (gamesA > 5 && gamesA > gamesB + 1)) {
                winSet(true);
            }
        } else {
            gamesB = gamesB + 1;
            announcement = "Game: " + nameB;
            if (tie || (gamesB > 5 && gamesB > gamesA + 1)) {
                winSet(false);
            }
        }
        if (gamesA == 6 && gamesB == 6 && isPlayingTiebreaks) {
            tie = true;
            servesLeft = 1;
        }
    }

    /**
     * Awards a whole set.
     *
     * @param playerAWins true if player A wins it, false if player B does
     */
    public void winSet(boolean playerAWins) {
        if (done == true) {
            return;
        }
        if (playerAWins == true) {
            setsA = setsA + 1;
            gamesA = 0;
            gamesB = 0;
            announcement = "Game and Set: " + nameA;
        } else {
            setsB = setsB + 1;
            gamesB = 0;
            gamesA = 0;
            announcement = "Game and Set: " + nameB;
        }
        tie = false;
        if (setsA == setsNeeded) {
            done = true;
            announcement = "Game, Set and Match: " + nameA;
        }
        if (setsB == setsNeeded) {
            done = true;
            announcement = "Game, Set and Match: " + nameB;
        }
    }

    /**
     * Returns player A's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerAName() {
        return nameA;
    }

    /**
     * Returns player B's name.
     *
     * @return the name given to the constructor
     */
    public String getPlayerBName() {
        return nameB;
    }

    /**
     * Returns player A's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerASets() {
        return setsA;
    }

    /**
     * Returns player B's sets.
     *
     * @return the sets won in this match
     */
    public int getPlayerBSets() {
        return setsB;
    }

    /**
     * Returns player A's games.
     *
     * @return the games won in this set
     */
    public int getPlayerAGames() {
        return gamesA;
    }

    /**
     * Returns player B's games.
     *
     * @return the games won in this set
     */
    public int getPlayerBGames() {
        return gamesB;
    }

    /**
     * Returns player A's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerAScore() {
        return displayA;
    }

    /**
     * Returns player B's points in this game.
     *
     * @return the points as the scoreboard shows them
     */
    public String getPlayerBScore() {
        return displayB;
    }

    /**
     * Tells who serves the next point.
     *
     * @return true for player A, false for player B
     */
    public boolean getPlayerAServing() {
        return server == 1;
    }

    /**
     * Returns the call-out.
     *
     * @return the latest announcement
     */
    public String getCallOut() {
        return announcement;
    }

    private void pointForA() {
        pointsA = pointsA + 1;
        if (pointsA >= pointsNeeded() && pointsA - pointsB > 1) {
            winGame(true);
        } else if (tie) {
            updateTiebreak();
        } else if (pointsA >= 3 && pointsA == pointsB) {
            deuce();
        } else if (pointsA > 3) {
            announcement = "Advantage " + nameA;
            displayA = "AD";
            displayB = "--";
        } else {
            updateNormal();
        }
    }

    private void pointForB() {
        pointsB = pointsB + 1;
        if (pointsB >= pointsNeeded() && pointsB - pointsA > 1) {
            winGame(false);
        } else if (tie) {
            updateTiebreak();
        } else if (pointsB >= 3 && pointsB == pointsA) {
            deuce();
        } else if (pointsB > 3) {
            announcement = "Advantage " + nameB;
            displayA = "--";
            displayB = "AD";
        } else {
            updateNormal();
        }
    }

    private int pointsNeeded() {
        if (!tie) {
            return 4;
        }
        if (isGrandSlam && setsA == setsNeeded - 1 && setsB == setsNeeded - 1) {
            return 10;
        }
        return 7;
    }

    private void deuce() {
        announcement = "Deuce";
        displayA = "40";
        displayB = "40";
    }

    private void updateNormal() {
        String[] words = {"Love", "Fifteen", "Thirty", "Forty"};
        String[] numbers = {"0", "15", "30", "40"};
        displayA = numbers[pointsA];
        displayB = numbers[pointsB];
        if (server == 1) {
            announcement = words[pointsA] + "-" + words[pointsB];
        } else {
            announcement = words[pointsB] + "-" + words[pointsA];
        }
        if (pointsA == pointsB) {
            announcement = words[pointsA] + "-All";
        }
    }

    private void updateTiebreak() {
        displayA = Integer.toString(pointsA);
        displayB = Integer.toString(pointsB);
        servesLeft--;
        if (servesLeft == 0) {
            server = 3 - server;
            servesLeft = 2;
        }
        if (pointsA > pointsB) {
            announcement = pointsA + "-" + pointsB + " " + nameA;
        }
        if (pointsB > pointsA) {
            announcement = pointsB + "-" + pointsA + " " + nameB;
        }
        if (pointsA == pointsB) {
            announcement = pointsA + "-All";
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
