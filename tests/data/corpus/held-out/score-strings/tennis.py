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
        self._name_a = player_a_name
        self._name_b = player_b_name
        self._five = is_best_of_five
        self._tiebreaks = is_playing_tiebreaks
        self._slam = is_grand_slam
        self._score_a = "0"
        self._score_b = "0"
        self._tie_a = 0
        self._tie_b = 0
        self._games_a = 0
        self._games_b = 0
        self._sets_a = 0
        self._sets_b = 0
        self._a_serves = True
        self._a_opened = True
        self._in_tiebreak = False
        self._finished = False
        self._call = ""

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self._finished:
            return
        if self._in_tiebreak:
            self._tiebreak_point(player_a_wins)
            return
        if player_a_wins:
            if self._score_a == "0":
                self._score_a = "15"
            elif self._score_a == "15":
                self._score_a = "30"
            elif self._score_a == "30":
                self._score_a = "40"
            elif self._score_a == "40" and self._score_b == "40":
                self._score_a = "AD"
                self._score_b = "--"
            elif self._score_a == "--":
                self._score_a = "40"
                self._score_b = "40"
            else:
                self.win_game(True)
                return
        else:
            if self._score_b == "0":
                self._score_b = "15"
            elif self._score_b == "15":
                self._score_b = "30"
            elif self._score_b == "30":
                self._score_b = "40"
            elif self._score_b == "40" and self._score_a == "40":
                self._score_b = "AD"
                self._score_a = "--"
            elif self._score_b == "--":
                self._score_b = "40"
                self._score_a = "40"
            else:
                self.win_game(False)
                return

        # work out what the umpire says
        if self._score_a == "AD":
            self._call = "Advantage " + self._name_a
        elif self._score_b == "AD":
            self._call = "Advantage " + self._name_b
        elif self._score_a == "40" and self._score_b == "40":
            self._call = "Deuce"
        elif self._score_a == self._score_b:
            self._call = self._word(self._score_a) + "-All"
        elif self._a_serves:
            self._call = self._word(self._score_a) + "-" + self._word(self._score_b)
        else:
            self._call = self._word(self._score_b) + "-" + self._word(self._score_a)

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._finished:
            return
        self._score_a = "0"
        self._score_b = "0"
        if self._in_tiebreak:
            self._a_serves = not self._a_opened
        else:
            self._a_serves = not self._a_serves
        if player_a_wins:
            self._games_a += 1
            self._call = "Game: " + self._name_a
            if self._games_a >= 6 and self._games_a - self._games_b >= 2:
                self.win_set(True)
            elif self._in_tiebreak:
                self.win_set(True)
        else:
            self._games_b += 1
            self._call = "Game: " + self._name_b
            if self._games_b >= 6 and self._games_b - self._games_a >= 2:
                self.win_set(False)
            elif self._in_tiebreak:
                self.win_set(False)
        if self._tiebreaks and self._games_a == 6 and self._games_b == 6:
            self._in_tiebreak = True
            self._a_opened = self._a_serves

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._finished:
            return
        self._games_a = 0
        self._games_b = 0
        self._score_a = "0"
        self._score_b = "0"
        self._tie_a = 0
        self._tie_b = 0
        self._in_tiebreak = False
        if player_a_wins:
            self._sets_a += 1
            if self._sets_a == 3 or (self._sets_a == 2 and not self._five):
                self._finished = True
                self._call = "Game, Set and Match: " + self._name_a
            else:
                self._call = "Game and Set: " + self._name_a
        else:
            self._sets_b += 1
            if self._sets_b == 3 or (self._sets_b == 2 and not self._five):
                self._finished = True
                self._call = "Game, Set and Match: " + self._name_b
            else:
                self._call = "Game and Set: " + self._name_b

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        return self._name_a

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        return self._name_b

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        return self._sets_a

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        return self._sets_b

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        return self._games_a

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        return self._games_b

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        if self._in_tiebreak:
            return str(self._tie_a)
        return self._score_a

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        if self._in_tiebreak:
            return str(self._tie_b)
        return self._score_b

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        return self._a_serves

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        return self._call

    def _word(self, score):
        """Turn a score into a word."""
        if score == "0":
            return "Love"
        if score == "15":
            return "Fifteen"
        if score == "30":
            return "Thirty"
        return "Forty"

    def _tiebreak_point(self, player_a_wins):
        """Play a point in the tiebreak."""
        goal = 7
        if self._slam and self._five and self._sets_a == 2 and self._sets_b == 2:
            goal = 10
        if self._slam and not self._five and self._sets_a == 1 and self._sets_b == 1:
            goal = 10
        if player_a_wins:
            self._tie_a += 1
        else:
            self._tie_b += 1
        if (self._tie_a + self._tie_b) % 2 == 1:
            self._a_serves = not self._a_serves
        if self._tie_a >= goal and self._tie_a - self._tie_b >= 2:
            self.win_game(True)
        elif self._tie_b >= goal and self._tie_b - self._tie_a >= 2:
            self.win_game(False)
        elif self._tie_a > self._tie_b:
            self._call = str(self._tie_a) + "-" + str(self._tie_b) + " " + self._name_a
        elif self._tie_b > self._tie_a:
            self._call = str(self._tie_b) + "-" + str(self._tie_a) + " " + self._name_b
        else:
            self._call = str(self._tie_a) + "-All"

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
