"""camelCase, two-space indents, int scores, and a serve that is passed point by point."""


class Tennis:
  """Scores a match with a field for each count."""

  def __init__(self, playerAName, playerBName, isBestOfFive, isPlayingTiebreaks, isGrandSlam):
    """Set everything to nil."""
    self.__nameA, self.__nameB = playerAName, playerBName
    self.__maxSets = 5 if isBestOfFive else 3
    self.__tiebreaks, self.__slam = isPlayingTiebreaks, isGrandSlam
    self.__setsA = self.__setsB = self.__gamesA = self.__gamesB = 0
    self.__pointsA = self.__pointsB = 0
    self.__servingA = self.__openerA = True
    self.__tiebreak = self.__over = False
    self.__call = None

  def winSet(self, playerAWins):
    """Count a set. The last set's games stay on the board."""
    if not self.__over:
      self.__setsA += playerAWins
      self.__setsB += not playerAWins
      self.__pointsA = self.__pointsB = 0
      self.__tiebreak = False
      self.__over = 2 * max(self.__setsA, self.__setsB) > self.__maxSets
      if self.__over:
        self.__announce("Game, Set and Match:", playerAWins)
      else:
        self.__gamesA = self.__gamesB = 0
        self.__announce("Game and Set:", playerAWins)

  def winGame(self, playerAWins):
    """Count a game."""
    if not self.__over:
      self.__gamesA += playerAWins
      self.__gamesB += not playerAWins
      self.__pointsA = self.__pointsB = 0
      self.__servingA = self.__openerA = not self.__openerA
      lead = abs(self.__gamesA - self.__gamesB)
      if self.__tiebreak or (lead > 1 and max(self.__gamesA, self.__gamesB) > 5):
        self.winSet(playerAWins)
      else:
        self.__tiebreak = self.__tiebreaks and self.__gamesA + self.__gamesB == 12
        self.__announce("Game:", playerAWins)

  def winPoint(self, playerAWins):
    """Count a point."""
    if not self.__over:
      self.__pointsA += playerAWins
      self.__pointsB += not playerAWins
      if self.__tiebreak:
        self.__afterTiebreakPoint(self.__pointsA, self.__pointsB)
      else:
        self.__afterPoint(self.__pointsA, self.__pointsB)

  def __afterPoint(self, forA, forB):
    """Settle an ordinary game."""
    words = {0: "Love", 1: "Fifteen", 2: "Thirty", 3: "Forty"}
    if forA == forB:
      self.__call = words[forA] + "-All" if forA < 3 else "Deuce"
    elif forA < 4 and forB < 4:
      pair = [words[forA], words[forB]]
      self.__call = "-".join(pair if self.__servingA else reversed(pair))
    elif abs(forA - forB) == 1:
      self.__announce("Advantage", forA > forB)
    else:
      self.winGame(forA > forB)

  def __afterTiebreakPoint(self, forA, forB):
    """Settle a tiebreak."""
    lastSet = self.__setsA + self.__setsB + 1 == self.__maxSets
    if (forA + forB) % 2:
      self.__servingA = not self.__servingA
    if forA == forB:
      self.__call = "%d-All" % forA
    elif abs(forA - forB) > 1 and max(forA, forB) > (9 if lastSet and self.__slam else 6):
      self.winGame(forA > forB)
    else:
      self.__announce("%d-%d" % (max(forA, forB), min(forA, forB)), forA > forB)

  def __announce(self, words, forPlayerA):
    """Call out words and a name."""
    self.__call = words + " " + (self.__nameA if forPlayerA else self.__nameB)

  def __shown(self, mine, theirs):
    """One player's points on the board."""
    if self.__tiebreak:
      return mine
    if mine + theirs > 6 and mine != theirs:
      return "AD" if mine > theirs else "-"
    return min(15 * mine, 40)

  def getPlayerASets(self):
    """A's sets."""
    return self.__setsA

  def getPlayerBSets(self):
    """B's sets."""
    return self.__setsB

  def getPlayerAGames(self):
    """A's games."""
    return self.__gamesA

  def getPlayerBGames(self):
    """B's games."""
    return self.__gamesB

  def getPlayerAScore(self):
    """A's points, as a count."""
    return self.__pointsA

  def getPlayerBScore(self):
    """B's points, as a count."""
    return self.__pointsB

  def getPlayerAServing(self):
    """Whether A serves next."""
    return self.__servingA

  def getCallOut(self):
    """The latest call."""
    return self.__call

  def __str__(self):
    shownA = self.__shown(self.__pointsA, self.__pointsB)
    shownB = self.__shown(self.__pointsB, self.__pointsA)
    lineA = f"{self.__nameA}\t{self.__setsA}\t{self.__gamesA}\t{shownA}"
    lineB = f"{self.__nameB}\t{self.__setsB}\t{self.__gamesB}\t{shownB}"
    return f"S>{lineA}\n{lineB}" if self.__servingA else f"{lineA}\nS>{lineB}"

  def runSets(self, winners):
    for winner in winners:
      if winner in "ab":
        self.winSet(winner == "a")

  def runGames(self, winners):
    for winner in winners:
      if winner in "ab":
        self.winGame(winner == "a")

  def runPoints(self, winners):
    for winner in winners:
      if winner in "ab":
        self.winPoint(winner == "a")
