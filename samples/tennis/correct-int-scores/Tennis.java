package hw2;

/**
 * Tabs, braces on their own lines, int scores, and a game that falls back to 40-40 at each deuce.
 * @author A student
 */
public class Tennis
{
	/** A's name. */
	private String nameA;
	/** B's name. */
	private String nameB;
	/** The most sets that can be played. */
	private int maxSets;
	/** Whether tiebreaks are played. */
	private boolean tiebreaks;
	/** The length of the last set's tiebreak. */
	private int lastTiebreak;
	/** A's sets. */
	private int setsA;
	/** B's sets. */
	private int setsB;
	/** A's games. */
	private int gamesA;
	/** B's games. */
	private int gamesB;
	/** A's points. */
	private int pointsA;
	/** B's points. */
	private int pointsB;
	/** Whether A serves next. */
	private boolean servingA = true;
	/** Whether A opened this game. */
	private boolean openerA = true;
	/** The length of this tiebreak, or 0. */
	private int tiebreakTo;
	/** Whether the match is won. */
	private boolean over;
	/** The latest call. */
	private String call = "Love-All";

	/**
	 * Sets up the match.
	 * @param playerA A's name
	 * @param playerB B's name
	 * @param five best of five
	 * @param breaks with tiebreaks
	 * @param slam a Grand Slam
	 */
	public Tennis(String playerA, String playerB, boolean five, boolean breaks, boolean slam)
	{
		nameA = playerA;
		nameB = playerB;
		maxSets = five ? 5 : 3;
		tiebreaks = breaks;
		lastTiebreak = slam ? 10 : 7;
	}

	/**
	 * Counts a set. The last set's games stay on the board.
	 * @param toA whether it is A's
	 */
	public void winSet(boolean toA)
	{
		if (!over)
		{
			over = 2 * (toA ? ++setsA : ++setsB) > maxSets;
			tiebreakTo = 0;
			if (!over)
				gamesA = gamesB = 0;
			call = (over ? "Game, Set and Match: " : "Game and Set: ") + (toA ? nameA : nameB);
		}
	}

	/**
	 * Counts a game.
	 * @param toA whether it is A's
	 */
	public void winGame(boolean toA)
	{
		if (over)
			return;
		int won = toA ? ++gamesA : ++gamesB;
		pointsA = pointsB = 0;
		servingA = openerA = !openerA;
		call = "Game: " + (toA ? nameA : nameB);
		if (tiebreakTo > 0 || won > 5 && Math.abs(gamesA - gamesB) > 1)
			winSet(toA);
		else if (tiebreaks && gamesA + gamesB == 12)
			tiebreakTo = setsA + setsB + 1 == maxSets ? lastTiebreak : 7;
	}

	/**
	 * Counts a point.
	 * @param toA whether it is A's
	 */
	public void winPoint(boolean toA)
	{
		if (over)
			return;
		int won = toA ? ++pointsA : ++pointsB;
		int lead = Math.abs(pointsA - pointsB);
		String leader = pointsA > pointsB ? nameA : nameB;
		if (lead > 1 && won >= Math.max(4, tiebreakTo) && toA == pointsA > pointsB)
			winGame(toA);
		else if (tiebreakTo > 0)
		{
			int high = Math.max(pointsA, pointsB);
			servingA ^= (pointsA + pointsB) % 2 == 1;
			call = high + "-" + (lead == 0 ? "All" : (high - lead) + " " + leader);
		}
		else if (lead == 0 && won >= 3)
		{
			// Going back to 40-40 keeps the counts small, however long the game is.
			pointsA = pointsB = 3;
			call = "Deuce";
		}
		else if (won == 4)
			call = "Advantage " + leader;
		else
			call = word(servingA ? pointsA : pointsB) + "-" + (lead == 0 ? "All" : word(servingA ? pointsB : pointsA));
	}

	/**
	 * Names a score.
	 * @param points 0 to 3
	 * @return the umpire's word
	 */
	private static String word(int points)
	{
		switch (points)
		{
			case 0: return "Love";
			case 1: return "Fifteen";
			case 2: return "Thirty";
			default: return "Forty";
		}
	}

	/** @return A's sets */
	public int getPlayerASets() { return setsA; }

	/** @return B's sets */
	public int getPlayerBSets() { return setsB; }

	/** @return A's games */
	public int getPlayerAGames() { return gamesA; }

	/** @return B's games */
	public int getPlayerBGames() { return gamesB; }

	/** @return A's points */
	public int getPlayerAScore() { return pointsA; }

	/** @return B's points */
	public int getPlayerBScore() { return pointsB; }

	/** @return whether A serves next */
	public boolean getPlayerAServing() { return servingA; }

	/** @return the latest call */
	public String getCallOut() { return call; }

	public String toString()
	{
		Object shownA = tiebreakTo > 0 ? pointsA : pointsA == 4 ? "AD" : pointsB == 4 ? "-" : Math.min(15 * pointsA, 40);
		Object shownB = tiebreakTo > 0 ? pointsB : pointsB == 4 ? "AD" : pointsA == 4 ? "-" : Math.min(15 * pointsB, 40);
		return (servingA ? "S> " : "") + nameA + " " + setsA + " " + gamesA + " " + shownA + "\r\n"
			+ (servingA ? "" : "S> ") + nameB + " " + setsB + " " + gamesB + " " + shownB;
	}

	public void runSets(String winners)
	{
		for (char winner : winners.replaceAll("[^ab]", "").toCharArray())
			winSet(winner == 'a');
	}

	public void runGames(String winners)
	{
		for (char winner : winners.replaceAll("[^ab]", "").toCharArray())
			winGame(winner == 'a');
	}

	public void runPoints(String winners)
	{
		for (char winner : winners.replaceAll("[^ab]", "").toCharArray())
			winPoint(winner == 'a');
	}
}
