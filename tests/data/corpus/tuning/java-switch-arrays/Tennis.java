package hw2;

/**
 * The score of one match between players A and B.
 *
 * @author Your name
 */
public class Tennis {
    /** Index 0 is player A and index 1 is player B. */
    private String[] names = new String[2];
    private int[] points = new int[2];
    private int[] games = new int[2];
    private int[] sets = new int[2];
    private int server = 0;
    private int firstServer;
    private int servesLeft;
    private int setsToWin;
    private boolean isPlayingTiebreaks;
    private boolean isGrandSlam;
    /** "normal", "tiebreak" or "over". */
    private String mode = "normal";
    private String call = "";

    /** Starts a match in which player A serves first. */
    public Tennis(String playerAName, String playerBName, boolean isBestOfFive,
            boolean isPlayingTiebreaks, boolean isGrandSlam) {
        names[0] = playerAName;
        names[1] = playerBName;
        setsToWin = isBestOfFive ? 3 : 2;
        this.isPlayingTiebreaks = isPlayingTiebreaks;
        this.isGrandSlam = isGrandSlam;
    }

    /** Awards a point. */
    public void winPoint(boolean playerAWins) {
        int w = playerAWins ? 0 : 1;
        int l = 1 - w;
        switch (mode) {
            case "normal":
                points[w]++;
                if (points[w] == 4 && points[l] == 4) {
                    points[w] = 3;
                    points[l] = 3;
                }
                if (points[w] >= 4 && points[w] - points[l] >= 2) {
                    winGame(playerAWins);
                } else {
                    updateCall();
                }
                break;
            case "tiebreak":
                points[w]++;
                servesLeft--;
                if (servesLeft == 0) {
                    server = 1 - server;
                    servesLeft = 2;
                }
                if (points[w] >= tiebreakLength() && points[w] - points[l] >= 2) {
                    winGame(playerAWins);
                } else if (points[w] == points[l]) {
                    call = points[w] + "-All";
                } else {
                    int leader = points[0] > points[1] ? 0 : 1;
                    call = points[leader] + "-" + points[1 - leader] + " " + names[leader];
                }
                break;
            default:
                break;
        }
    }

    private int tiebreakLength() {
        if (isGrandSlam && sets[0] == sets[1] && sets[0] == setsToWin - 1) {
            return 10;
        }
        return 7;
    }

    private void updateCall() {
        if (points[0] == points[1]) {
            switch (points[0]) {
                case 1:
                    call = "Fifteen-All";
                    break;
                case 2:
                    call = "Thirty-All";
                    break;
                case 3:
                    call = "Deuce";
                    break;
            }
        } else if (points[0] == 4) {
            call = "Advantage " + names[0];
        } else if (points[1] == 4) {
            call = "Advantage " + names[1];
        } else {
            call = toWord(points[server]) + "-" + toWord(points[1 - server]);
        }
    }

    private String toWord(int p) {
        String word = "";
        switch (p) {
            case 0:
                word = "Love";
                break;
            case 1:
                word = "Fifteen";
                break;
            case 2:
                word = "Thirty";
                break;
            case 3:
                word = "Forty";
                break;
        }
        return word;
    }

    /** Awards a whole game. */
    public void winGame(boolean playerAWins) {
        int w = playerAWins ? 0 : 1;
        switch (mode) {
            case "normal":
                games[w]++;
                points[0] = 0;
                points[1] = 0;
                server = 1 - server;
                call = "Game: " + names[w];
                if (games[w] >= 6 && games[w] - games[1 - w] >= 2) {
                    winSet(playerAWins);
                } else if (isPlayingTiebreaks && games[0] == 6 && games[1] == 6) {
                    mode = "tiebreak";
                    firstServer = server;
                    servesLeft = 1;
                }
                break;
            case "tiebreak":
                server = 1 - firstServer;
                winSet(playerAWins);
                break;
            default:
                break;
        }
    }

    /** Awards a whole set. */
    public void winSet(boolean playerAWins) {
        if (mode.equals("over")) {
            return;
        }
        int w = playerAWins ? 0 : 1;
        sets[w]++;
        points = new int[2];
        games = new int[2];
        if (sets[w] == setsToWin) {
            mode = "over";
            call = "Game, Set and Match: " + names[w];
        } else {
            mode = "normal";
            call = "Game and Set: " + names[w];
        }
    }

    private String score(int player) {
        if (mode.equals("tiebreak")) {
            return String.valueOf(points[player]);
        }
        switch (points[player]) {
            case 0:
                return "0";
            case 1:
                return "15";
            case 2:
                return "30";
            case 3:
                if (points[1 - player] == 4) {
                    return "--";
                }
                return "40";
            default:
                return "AD";
        }
    }

    /**
     * Returns player A's name.
     *
     * @return player A's name
     */
    public String getPlayerAName() {
        return names[0];
    }

    /**
     * Returns player B's name.
     *
     * @return player B's name
     */
    public String getPlayerBName() {
        return names[1];
    }

    /**
     * Returns player A's sets.
     *
     * @return player A's sets
     */
    public int getPlayerASets() {
        return sets[0];
    }

    /**
     * Returns player B's sets.
     *
     * @return player B's sets
     */
    public int getPlayerBSets() {
        return sets[1];
    }

    /**
     * Returns player A's games.
     *
     * @return player A's games
     */
    public int getPlayerAGames() {
        return games[0];
    }

    /**
     * Returns player B's games.
     *
     * @return player B's games
     */
    public int getPlayerBGames() {
        return games[1];
    }

    /**
     * Returns player A's points.
     *
     * @return player A's points
     */
    public String getPlayerAScore() {
        return score(0);
    }

    /**
     * Returns player B's points.
     *
     * @return player B's points
     */
    public String getPlayerBScore() {
        return score(1);
    }

    /**
     * Returns whether A serves.
     *
     * @return whether A serves
     */
    public boolean getPlayerAServing() {
        return server == 0;
    }

    /**
     * Returns the call-out.
     *
     * @return the call-out
     */
    public String getCallOut() {
        return call;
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
