"""Homework: Tennis."""


class Tennis:
    """The score of one match between players A and B."""

    def __init__(
        self,
        player_a_name: str,
        player_b_name: str,
        is_best_of_five: bool,
        is_playing_tiebreaks: bool,
        is_grand_slam: bool,
    ) -> None:
        """Start a match in which player A serves first."""
        self.nameA = player_a_name
        self.nameB = player_b_name
        self.bestOfFive = is_best_of_five
        self.playingTiebreaks = is_playing_tiebreaks
        self.grandSlam = is_grand_slam
        self.pointsA = 0
        self.pointsB = 0
        self.gamesA = 0
        self.gamesB = 0
        self.setsA = 0
        self.setsB = 0
        self.server = "A"
        self.winner = None
        self.callOut = "Love-All"

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self.winner is not None:
            return
        if player_a_wins == True:
            self.pointsA = self.pointsA + 1
        if player_a_wins == False:
            self.pointsB = self.pointsB + 1
        a = self.pointsA
        b = self.pointsB

        if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
            # tiebreak
            need = 7
            if self.grandSlam == True:
                if self.bestOfFive == True and self.setsA + self.setsB == 4:
                    need = 10
                elif self.bestOfFive == False and self.setsA + self.setsB == 2:
                    need = 10
            if a >= need and a > b + 1:
                self.win_game(True)
            elif b >= need and b > a + 1:
                self.win_game(False)
            elif a == b:
                self.callOut = f"{a}-All"
            elif a > b:
                self.callOut = f"{a}-{b} {self.nameA}"
            else:
                self.callOut = f"{b}-{a} {self.nameB}"
            return

        # normal game
        if self.server == "A":
            first = a
            second = b
        else:
            first = b
            second = a
        if a >= 4 and a > b + 1:
            self.win_game(True)
        elif b >= 4 and b > a + 1:
            self.win_game(False)
        elif a >= 3 and a == b:
            self.callOut = "Deuce"
        elif a >= 4 and a == b + 1:
            self.callOut = "Advantage " + self.nameA
        elif b >= 4 and b == a + 1:
            self.callOut = "Advantage " + self.nameB
        elif first == 1 and second == 0:
            self.callOut = "Fifteen-Love"
        elif first == 2 and second == 0:
            self.callOut = "Thirty-Love"
        elif first == 3 and second == 0:
            self.callOut = "Forty-Love"
        elif first == 0 and second == 1:
            self.callOut = "Love-Fifteen"
        elif first == 1 and second == 1:
            self.callOut = "Fifteen-All"
        elif first == 2 and second == 1:
            self.callOut = "Thirty-Fifteen"
        elif first == 3 and second == 1:
            self.callOut = "Forty-Fifteen"
        elif first == 0 and second == 2:
            self.callOut = "Love-Thirty"
        elif first == 1 and second == 2:
            self.callOut = "Fifteen-Thirty"
        elif first == 2 and second == 2:
            self.callOut = "Thirty-All"
        elif first == 3 and second == 2:
            self.callOut = "Forty-Thirty"
        elif first == 0 and second == 3:
            self.callOut = "Love-Forty"
        elif first == 1 and second == 3:
            self.callOut = "Fifteen-Forty"
        elif first == 2 and second == 3:
            self.callOut = "Thirty-Forty"

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self.winner is not None:
            return
        if player_a_wins == True:
            self.gamesA = self.gamesA + 1
            self.callOut = "Game: " + self.nameA
        if player_a_wins == False:
            self.gamesB = self.gamesB + 1
            self.callOut = "Game: " + self.nameB
        self.pointsA = 0
        self.pointsB = 0
        if self.server == "A":
            self.server = "B"
        elif self.server == "B":
            self.server = "A"
        if self.gamesA >= 6 and self.gamesA > self.gamesB + 1:
            self.win_set(True)
        elif self.gamesB >= 6 and self.gamesB > self.gamesA + 1:
            self.win_set(False)
        elif self.playingTiebreaks and self.gamesA == 7:
            self.win_set(True)
        elif self.playingTiebreaks and self.gamesB == 7:
            self.win_set(False)

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self.winner is not None:
            return
        if player_a_wins == True:
            self.setsA = self.setsA + 1
            self.callOut = "Game and Set: " + self.nameA
        if player_a_wins == False:
            self.setsB = self.setsB + 1
            self.callOut = "Game and Set: " + self.nameB
        self.gamesA = 0
        self.gamesB = 0
        self.pointsA = 0
        self.pointsB = 0
        if self.bestOfFive == True:
            if self.setsA == 3:
                self.winner = self.nameA
            if self.setsB == 3:
                self.winner = self.nameB
        else:
            if self.setsA == 2:
                self.winner = self.nameA
            if self.setsB == 2:
                self.winner = self.nameB
        if self.winner is not None:
            self.callOut = "Game, Set and Match: " + self.winner

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        return self.nameA

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        return self.nameB

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        return self.setsA

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        return self.setsB

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        return self.gamesA

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        return self.gamesB

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
            return str(self.pointsA)
        if self.pointsA == 0:
            return "0"
        if self.pointsA == 1:
            return "15"
        if self.pointsA == 2:
            return "30"
        if self.pointsA > 3 and self.pointsA > self.pointsB:
            return "AD"
        if self.pointsB > 3 and self.pointsB > self.pointsA:
            return "--"
        return "40"

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
            return str(self.pointsB)
        if self.pointsB == 0:
            return "0"
        if self.pointsB == 1:
            return "15"
        if self.pointsB == 2:
            return "30"
        if self.pointsB > 3 and self.pointsB > self.pointsA:
            return "AD"
        if self.pointsA > 3 and self.pointsA > self.pointsB:
            return "--"
        return "40"

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
            played = self.pointsA + self.pointsB
            if played % 4 == 1 or played % 4 == 2:
                return self.server == "B"
        return self.server == "A"

    def get_call_out(self) -> str:
        """Return the latest announcement."""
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
