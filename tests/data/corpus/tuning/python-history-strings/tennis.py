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
        self._name1 = player_a_name
        self._name2 = player_b_name
        self._long_match = is_best_of_five
        self._has_tiebreaks = is_playing_tiebreaks
        self._is_slam = is_grand_slam
        # One letter is added for each point, game or set that is won.
        self._point_log = ""
        self._game_log = ""
        self._set_log = ""
        self._first_serves = True
        self._opener = True
        self._breaker = False
        self._umpire = ""

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self._done():
            return
        self._point_log += "a" if player_a_wins else "b"
        a = self._point_log.count("a")
        b = self._point_log.count("b")
        if self._breaker:
            last_set = len(self._set_log) == (4 if self._long_match else 2)
            if self._has_won(self._point_log, 10 if self._is_slam and last_set else 7):
                self.win_game(player_a_wins)
                return
            if len(self._point_log) % 2 == 1:
                self._first_serves = not self._first_serves
            if a == b:
                self._umpire = str(a) + "-All"
            elif a > b:
                self._umpire = str(a) + "-" + str(b) + " " + self._name1
            else:
                self._umpire = str(b) + "-" + str(a) + " " + self._name2
        elif self._has_won(self._point_log, 4):
            self.win_game(player_a_wins)
        elif a >= 3 and b >= 3:
            if a == b:
                self._umpire = "Deuce"
            else:
                self._umpire = "Advantage " + self._name(a > b)
        else:
            calls = ("Love", "Fifteen", "Thirty", "Forty")
            if not self._first_serves:
                a, b = b, a
            self._umpire = calls[a] + "-" + ("All" if a == b else calls[b])

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._done():
            return
        if self._breaker:
            self._first_serves = self._opener
        self._first_serves = not self._first_serves
        self._game_log += "a" if player_a_wins else "b"
        self._point_log = ""
        self._umpire = "Game: " + self._name(player_a_wins)
        if self._breaker or self._has_won(self._game_log, 6):
            self.win_set(player_a_wins)
        elif self._has_tiebreaks and len(self._game_log) == 12:
            self._breaker = True
            self._opener = self._first_serves

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._done():
            return
        self._set_log += "a" if player_a_wins else "b"
        self._game_log = ""
        self._breaker = False
        if self._done():
            self._umpire = "Game, Set and Match: " + self._name(player_a_wins)
        else:
            self._umpire = "Game and Set: " + self._name(player_a_wins)

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        return self._name1

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        return self._name2

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        return self._set_log.count("a")

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        return self._set_log.count("b")

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        return self._game_log.count("a")

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        return self._game_log.count("b")

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        return self._shown("a")

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        return self._shown("b")

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        return self._first_serves

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        return self._umpire

    def _has_won(self, log, amount):
        """Return whether someone has the amount and a lead of two."""
        a = log.count("a")
        b = log.count("b")
        return max(a, b) >= amount and abs(a - b) >= 2

    def _done(self):
        """Return whether the match is over."""
        most = max(self._set_log.count("a"), self._set_log.count("b"))
        if self._long_match:
            return most == 3
        return most == 2

    def _name(self, is_a):
        """Return the name of A or of B."""
        return self._name1 if is_a else self._name2

    def _shown(self, letter):
        """Return the scoreboard points of "a" or "b"."""
        won = self._point_log.count(letter)
        lost = len(self._point_log) - won
        if self._breaker:
            return str(won)
        if won + lost > 6 and won != lost:
            return "AD" if won > lost else "--"
        if won > 3:
            return "40"
        return ("0", "15", "30", "40")[won]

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
