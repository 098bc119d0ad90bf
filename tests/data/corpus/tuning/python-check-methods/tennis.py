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
        self._p1 = player_a_name
        self._p2 = player_b_name
        self._five = is_best_of_five
        self._tb_allowed = is_playing_tiebreaks
        self._gs = is_grand_slam
        self._p1_pts = 0
        self._p2_pts = 0
        self._p1_games = 0
        self._p2_games = 0
        self._p1_sets = 0
        self._p2_sets = 0
        self._turn = 1
        self._state = "playing"
        self._said = ""

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self._state != "over":
            if player_a_wins == True:
                self._p1_pts = self._p1_pts + 1
            else:
                self._p2_pts = self._p2_pts + 1
            if self._state == "tiebreak":
                self._check_tiebreak()
            else:
                self._check_game()

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._state != "over":
            if player_a_wins == True:
                self._p1_games = self._p1_games + 1
                self._said = "Game: " + self._p1
            else:
                self._p2_games = self._p2_games + 1
                self._said = "Game: " + self._p2
            self._p1_pts = 0
            self._p2_pts = 0
            self._turn = 3 - self._turn
            self._check_set(player_a_wins)

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._state != "over":
            if player_a_wins == True:
                self._p1_sets = self._p1_sets + 1
                name = self._p1
            else:
                self._p2_sets = self._p2_sets + 1
                name = self._p2
            self._p1_games = 0
            self._p2_games = 0
            self._state = "playing"
            self._said = "Game and Set: " + name
            best = max(self._p1_sets, self._p2_sets)
            if best == 3 or (best == 2 and not self._five):
                self._state = "over"
                self._said = "Game, Set and Match: " + name

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        return self._p1

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        return self._p2

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        return self._p1_sets

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        return self._p2_sets

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        return self._p1_games

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        return self._p2_games

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        return self._board(self._p1_pts, self._p2_pts)

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        return self._board(self._p2_pts, self._p1_pts)

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        if self._state == "tiebreak" and (self._p1_pts + self._p2_pts) % 4 in (1, 2):
            return self._turn == 2
        return self._turn == 1

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        return self._said

    def _check_game(self):
        """See whether the game is over, and make the call."""
        if self._p1_pts >= 4 and self._p1_pts >= self._p2_pts + 2:
            self.win_game(True)
        elif self._p2_pts >= 4 and self._p2_pts >= self._p1_pts + 2:
            self.win_game(False)
        elif self._p1_pts == self._p2_pts and self._p1_pts >= 3:
            self._said = "Deuce"
            # Go back to 40-40, so that 4 always means advantage.
            self._p1_pts = 3
            self._p2_pts = 3
        elif self._p1_pts == 4:
            self._said = "Advantage " + self._p1
        elif self._p2_pts == 4:
            self._said = "Advantage " + self._p2
        elif self._p1_pts == self._p2_pts:
            self._said = self._say(self._p1_pts) + "-All"
        elif self._turn == 1:
            self._said = self._say(self._p1_pts) + "-" + self._say(self._p2_pts)
        else:
            self._said = self._say(self._p2_pts) + "-" + self._say(self._p1_pts)

    def _say(self, pts):
        """Return the word for a number of points."""
        if pts == 0:
            return "Love"
        elif pts == 1:
            return "Fifteen"
        elif pts == 2:
            return "Thirty"
        else:
            return "Forty"

    def _check_tiebreak(self):
        """See whether the tiebreak is over, and make the call."""
        limit = 7
        if self._gs:
            if self._five and self._p1_sets == 2 and self._p2_sets == 2:
                limit = 10
            if not self._five and self._p1_sets == 1 and self._p2_sets == 1:
                limit = 10
        diff = self._p1_pts - self._p2_pts
        if self._p1_pts >= limit and diff > 1:
            self.win_game(True)
        elif self._p2_pts >= limit and diff < -1:
            self.win_game(False)
        elif diff > 0:
            self._said = f"{self._p1_pts}-{self._p2_pts} {self._p1}"
        elif diff == 0:
            self._said = f"{self._p1_pts}-All"
        else:
            self._said = f"{self._p2_pts}-{self._p1_pts} {self._p2}"

    def _check_set(self, a_won):
        """See whether the set is over or needs a tiebreak."""
        if self._p1_games >= 6 and self._p1_games - self._p2_games >= 2:
            self.win_set(True)
        elif self._p2_games >= 6 and self._p2_games - self._p1_games >= 2:
            self.win_set(False)
        elif self._state == "tiebreak":
            self.win_set(a_won)
        elif self._tb_allowed and self._p1_games == 6 and self._p2_games == 6:
            self._state = "tiebreak"

    def _board(self, pts, other_pts):
        """Return points as the scoreboard shows them."""
        if self._state == "tiebreak":
            return str(pts)
        elif other_pts == 4:
            return "--"
        else:
            return ["0", "15", "30", "40", "AD"][pts]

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
