class Tennis:
    """Keeps the score of a tennis match."""

    def __init__(self, playerAName, playerBName, isBestOfFive, isPlayingTiebreaks, isGrandSlam):
        """Sets up the match."""
        self.nameA = playerAName
        self.nameB = playerBName
        self.five = isBestOfFive
        self.tiebreaks = isPlayingTiebreaks
        self.slam = isGrandSlam
        self.scoreA = "0"
        self.scoreB = "0"
        self.tieA = 0
        self.tieB = 0
        self.gamesA = 0
        self.gamesB = 0
        self.setsA = 0
        self.setsB = 0
        self.server = "A"
        self.tieServer = "A"
        self.done = False
        self.callOut = "Love-All"

    def isTiebreak(self):
        """Checks for a tiebreak."""
        return self.tiebreaks and self.gamesA == 6 and self.gamesB == 6

    def switchServer(self):
        """Gives the serve to the other player."""
        if self.server == "A":
            self.server = "B"
        else:
            self.server = "A"

    def win_point(self, playerAWins):
        """Gives a point."""
        if self.done:
            return
        if self.isTiebreak():
            self.tiebreakPoint(playerAWins)
            return

        gameOver = False
        if playerAWins:
            if self.scoreA == "0":
                self.scoreA = "15"
            elif self.scoreA == "15":
                self.scoreA = "30"
            elif self.scoreA == "30":
                self.scoreA = "40"
            elif self.scoreA == "40" and self.scoreB == "40":
                self.scoreA = "AD"
                self.scoreB = "--"
            elif self.scoreA == "--":
                self.scoreA = "40"
                self.scoreB = "40"
            else:
                self.gamesA = self.gamesA + 1
                self.callOut = "Game: " + self.nameA
                gameOver = True
        else:
            if self.scoreB == "0":
                self.scoreB = "15"
            elif self.scoreB == "15":
                self.scoreB = "30"
            elif self.scoreB == "30":
                self.scoreB = "40"
            elif self.scoreB == "40" and self.scoreA == "40":
                self.scoreB = "AD"
                self.scoreA = "--"
            elif self.scoreB == "--":
                self.scoreB = "40"
                self.scoreA = "40"
            else:
                self.gamesB = self.gamesB + 1
                self.callOut = "Game: " + self.nameB
                gameOver = True

        if gameOver:
            self.scoreA = "0"
            self.scoreB = "0"
            self.switchServer()
            if self.gamesA >= 6 and self.gamesA >= self.gamesB + 2:
                self.win_set(True)
            elif self.gamesB >= 6 and self.gamesB >= self.gamesA + 2:
                self.win_set(False)
            return

        words = {"0": "Love", "15": "Fifteen", "30": "Thirty", "40": "Forty"}
        if self.scoreA == "AD":
            self.callOut = "Advantage " + self.nameA
        elif self.scoreB == "AD":
            self.callOut = "Advantage " + self.nameB
        elif self.scoreA == "40" and self.scoreB == "40":
            self.callOut = "Deuce"
        elif self.scoreA == self.scoreB:
            self.callOut = words[self.scoreA] + "-All"
        elif self.server == "A":
            self.callOut = words[self.scoreA] + "-" + words[self.scoreB]
        else:
            self.callOut = words[self.scoreB] + "-" + words[self.scoreA]

    def tiebreakPoint(self, playerAWins):
        """Gives a point in a tiebreak."""
        if self.tieA == 0 and self.tieB == 0:
            self.tieServer = self.server
        if playerAWins:
            self.tieA = self.tieA + 1
        else:
            self.tieB = self.tieB + 1
        if (self.tieA + self.tieB) % 2 != 0:
            self.switchServer()

        need = 7
        if self.slam:
            if self.five and self.setsA == 2 and self.setsB == 2:
                need = 10
            if not self.five and self.setsA == 1 and self.setsB == 1:
                need = 10

        if self.tieA >= need and self.tieA > self.tieB + 1:
            self.win_game(True)
        elif self.tieB >= need and self.tieB > self.tieA + 1:
            self.win_game(False)
        elif self.tieA == self.tieB:
            self.callOut = f"{self.tieA}-All"
        elif self.tieA > self.tieB:
            self.callOut = f"{self.tieA}-{self.tieB} {self.nameA}"
        else:
            self.callOut = f"{self.tieB}-{self.tieA} {self.nameB}"

    def win_game(self, playerAWins):
        """Gives a game."""
        if self.done:
            return
        if self.isTiebreak():
            if self.tieA + self.tieB > 0:
                self.server = self.tieServer
            self.switchServer()
            self.win_set(playerAWins)
            return

        self.scoreA = "0"
        self.scoreB = "0"
        self.switchServer()
        if playerAWins:
            self.gamesA += 1
            self.callOut = "Game: " + self.nameA
        else:
            self.gamesB += 1
            self.callOut = "Game: " + self.nameB
        if self.gamesA > 5 and self.gamesA - self.gamesB > 1:
            self.win_set(True)
        if self.gamesB > 5 and self.gamesB - self.gamesA > 1:
            self.win_set(False)

    def win_set(self, playerAWins):
        """Gives a set."""
        if self.done:
            return
        if playerAWins:
            self.setsA += 1
            winner = self.nameA
        else:
            self.setsB += 1
            winner = self.nameB
        self.gamesA = 0
        self.gamesB = 0
        self.tieA = 0
        self.tieB = 0
        self.scoreA = "0"
        self.scoreB = "0"

        if self.five and (self.setsA == 3 or self.setsB == 3):
            self.done = True
        if not self.five and (self.setsA == 2 or self.setsB == 2):
            self.done = True
        if self.done:
            self.callOut = "Game, Set and Match: " + winner
        else:
            self.callOut = "Game and Set: " + winner

    def get_player_a_name(self):
        """Gets A's name."""
        return self.nameA

    def get_player_b_name(self):
        """Gets B's name."""
        return self.nameB

    def get_player_a_sets(self):
        """Gets A's sets."""
        return self.setsA

    def get_player_b_sets(self):
        """Gets B's sets."""
        return self.setsB

    def get_player_a_games(self):
        """Gets A's games."""
        return self.gamesA

    def get_player_b_games(self):
        """Gets B's games."""
        return self.gamesB

    def get_player_a_score(self):
        """Gets A's score."""
        if self.isTiebreak():
            return str(self.tieA)
        return self.scoreA

    def get_player_b_score(self):
        """Gets B's score."""
        if self.isTiebreak():
            return str(self.tieB)
        return self.scoreB

    def get_player_a_serving(self):
        """True if A serves."""
        return self.server == "A"

    def get_call_out(self):
        """Gets the call-out."""
        return self.callOut

    # The four methods below are finished. Leave them as they are.

    def __str__(self) -> str:
        """Return the scoreboard: a line for player A, then one for player B."""
        line = "{:>2} {:<12} {:>2} {:>2} {:>6}\n"
        return line.format(
            "S>" if self.get_player_a_serving() else "",
            self.get_player_a_name(),
            self.get_player_a_sets(),
            self.get_player_a_games(),
            self.get_player_a_score(),
        ) + line.format(
            "" if self.get_player_a_serving() else "S>",
            self.get_player_b_name(),
            self.get_player_b_sets(),
            self.get_player_b_games(),
            self.get_player_b_score(),
        )

    def run_sets(self, winners: str) -> None:
        """Award a set for each "a" or "b", and skip every other character."""
        for winner in winners:
            if winner in "ab":
                self.win_set(winner == "a")

    def run_games(self, winners: str) -> None:
        """Award a game for each "a" or "b", and skip every other character."""
        for winner in winners:
            if winner in "ab":
                self.win_game(winner == "a")

    def run_points(self, winners: str) -> None:
        """Award a point for each "a" or "b", and skip every other character."""
        for winner in winners:
            if winner in "ab":
                self.win_point(winner == "a")
