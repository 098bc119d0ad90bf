package hw2;

/** Correct while FAULT is empty. Each `has` is the fault of that name in tennis.py. */
public class Tennis {
    private static final String FAULT = "";
    private static final String[] CALLS = {"Love", "Fifteen", "Thirty", "Forty"};
    private static final String[] SCORES = {" 0", "15", "30", "40"};

    private final String nameA, nameB;
    private final boolean bestOfFive, tiebreaks, slam;
    private int setsA, setsB, gamesA, gamesB, pointsA, pointsB, tiebreaksPlayed, leftOver;
    private boolean aOpens = true, aWasLoveForty;
    private String call;

    public Tennis(String a, String b, boolean bestOfFive, boolean tiebreaks, boolean slam) {
        nameA = a;
        nameB = b;
        this.bestOfFive = bestOfFive;
        this.tiebreaks = tiebreaks;
        this.slam = slam;
    }

    private static boolean has(String fault) { return FAULT.equals(fault); }
    private String name(boolean a) { return a ? nameA : nameB; }
    private boolean over() { return Math.max(setsA, setsB) == (bestOfFive ? 3 : 2); }

    private boolean tiebreak() {
        if (has("L4-only-one-tiebreak") && tiebreaksPlayed > 0) return false;
        return tiebreaks && gamesA == 6 && gamesB == 6;
    }

    public void winSet(boolean a) {
        if (over()) return;
        if (a) setsA++; else setsB++;
        gamesA = gamesB = 0;
        call = (over() ? "Game, Set and Match: " : "Game and Set: ") + name(a);
    }

    public void winGame(boolean a) {
        if (over()) return;
        boolean tiebreak = tiebreak();
        int mine = a ? ++gamesA : ++gamesB;
        boolean won = mine >= 6 && mine - (a ? gamesB : gamesA) >= 2;
        if (has("L2-eleven-games-win") && mine == 11) won = true;
        if (has("L2-12-10-goes-on") && mine == 12) won = false;
        if (tiebreak) {
            tiebreaksPlayed++;
            leftOver = pointsA + pointsB;
        }
        pointsA = pointsB = 0;
        aWasLoveForty = false;
        aOpens = !aOpens;
        call = "Game: " + name(a);
        if (tiebreak || won) winSet(a);
    }

    public void winPoint(boolean a) {
        if (over()) return;
        int mine = a ? ++pointsA : ++pointsB;
        int theirs = a ? pointsB : pointsA;
        aWasLoveForty |= pointsA == 0 && pointsB == 3;
        int needed = !tiebreak() ? 4 : slam && setsA + setsB == (bestOfFive ? 4 : 2) ? 10 : 7;
        boolean won = mine >= needed && mine - theirs >= 2;
        if (has("L3-fifth-deuce-is-sudden-death") && needed == 4 && theirs >= 7) won = true;
        if (has("L4-11-9-goes-on") && needed == 10 && mine == 11) won = false;
        if (won) winGame(a); else call = tiebreak() ? tiebreakCall() : gameCall();
    }

    private String gameCall() {
        if (pointsA == pointsB) {
            if (has("L3-forty-all-from-love-forty") && pointsA == 3 && aWasLoveForty) return "Forty-All";
            return pointsA >= 3 ? "Deuce" : CALLS[pointsA] + "-All";
        }
        if (Math.min(pointsA, pointsB) >= 3) return "Advantage " + name(pointsA > pointsB);
        boolean aFirst = has("L3-server-from-games-in-set") ? (gamesA + gamesB) % 2 == 0 : aOpens;
        return CALLS[aFirst ? pointsA : pointsB] + "-" + CALLS[aFirst ? pointsB : pointsA];
    }

    private String tiebreakCall() {
        if (pointsA == pointsB) {
            return has("L4-deuce-at-9-all") && pointsA >= 9 ? "Deuce" : pointsA + "-All";
        }
        return Math.max(pointsA, pointsB) + "-" + Math.min(pointsA, pointsB) + " " + name(pointsA > pointsB);
    }

    private String score(int mine, int theirs) {
        if (tiebreak()) return String.valueOf(has("L4-one-digit-score") ? mine % 10 : mine);
        if (Math.max(mine, theirs) > 3 && mine != theirs) return mine > theirs ? "AD" : "--";
        return SCORES[Math.min(mine, 3)];
    }

    public boolean getPlayerAServing() {
        int played = pointsA + pointsB + (has("L4-serve-count-carries-over") ? leftOver : 0);
        return tiebreak() && (played + 1) / 2 % 2 == 1 ? !aOpens : aOpens;
    }

    public int getPlayerASets() { return setsA; }
    public int getPlayerBSets() { return setsB; }
    public int getPlayerAGames() { return gamesA; }
    public int getPlayerBGames() { return gamesB; }
    public String getPlayerAScore() { return score(pointsA, pointsB); }
    public String getPlayerBScore() { return score(pointsB, pointsA); }
    public String getCallOut() { return call; }

    public String toString() {
        String line = "%2s %-12s %2d %2d %6s\n";
        boolean a = getPlayerAServing();
        return String.format(line, a ? "S>" : "", nameA, setsA, gamesA, getPlayerAScore())
            + String.format(line, a ? "" : "S>", nameB, setsB, gamesB, getPlayerBScore());
    }

    public void runSets(String winners) {
        for (char c : winners.toCharArray()) if (c == 'a' || c == 'b') winSet(c == 'a');
    }

    public void runGames(String winners) {
        for (char c : winners.toCharArray()) if (c == 'a' || c == 'b') winGame(c == 'a');
    }

    public void runPoints(String winners) {
        for (char c : winners.toCharArray()) if (c == 'a' || c == 'b') winPoint(c == 'a');
    }
}
