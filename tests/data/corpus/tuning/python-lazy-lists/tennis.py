"""Homework: Tennis."""

WORDS = ["Love", "Fifteen", "Thirty", "Forty"]
NUMBERS = ["0", "15", "30", "40"]


class Tennis:
    """The score of one match. In every list, 0 is player A and 1 is player B."""

    def __init__(
        self,
        player_a_name: str,
        player_b_name: str,
        is_best_of_five: bool,
        is_playing_tiebreaks: bool,
        is_grand_slam: bool,
    ) -> None:
        """Start a match in which player A serves first."""
        self._names = [player_a_name, player_b_name]
        self._best_of_five = is_best_of_five
        self._use_tiebreaks = is_playing_tiebreaks
        self._grand_slam = is_grand_slam
        self._points = [0, 0]
        self._games = [0, 0]
        self._sets = [0, 0]
        self._total_games = 0
        self._tiebreak = False
        self._last = "nothing"
        self._last_winner = 0

    def _finished(self):
        """Return whether somebody has won."""
        if self._best_of_five:
            return self._sets[0] >= 3 or self._sets[1] >= 3
        else:
            return self._sets[0] >= 2 or self._sets[1] >= 2

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if not self._finished():
            if player_a_wins:
                w = 0
            else:
                w = 1
            self._points[w] += 1
            self._last = "point"
            lead = self._points[w] - self._points[1 - w]
            if not self._tiebreak:
                if self._points[w] > 3 and lead >= 2:
                    self.win_game(player_a_wins)
            elif self._grand_slam and self._deciding_set():
                if self._points[w] >= 10 and lead >= 2:
                    self.win_game(player_a_wins)
            else:
                if self._points[w] >= 7 and lead >= 2:
                    self.win_game(player_a_wins)

    def _deciding_set(self):
        """Return whether this is the last possible set."""
        if self._best_of_five:
            return self._sets == [2, 2]
        return self._sets == [1, 1]

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._finished():
            return
        w = 0 if player_a_wins else 1
        self._games[w] += 1
        self._total_games += 1
        self._points = [0, 0]
        self._last = "game"
        self._last_winner = w
        if self._tiebreak:
            self.win_set(player_a_wins)
            return
        if self._games[w] >= 6 and self._games[w] - self._games[1 - w] >= 2:
            self.win_set(player_a_wins)
        elif self._games == [6, 6] and self._use_tiebreaks:
            self._tiebreak = True

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._finished():
            return
        if player_a_wins:
            self._sets[0] += 1
            self._last_winner = 0
        else:
            self._sets[1] += 1
            self._last_winner = 1
        self._games = [0, 0]
        self._points = [0, 0]
        self._tiebreak = False
        self._last = "set"

    def _score(self, me, other):
        """Return one player's points as text."""
        if self._tiebreak:
            return str(me)
        if me >= 3 and other >= 3:
            if me > other:
                return "AD"
            elif me < other:
                return "--"
            else:
                return "40"
        return NUMBERS[me]

    def get_player_a_name(self):
        """Return player A's name."""
        return self._names[0]

    def get_player_b_name(self):
        """Return player B's name."""
        return self._names[1]

    def get_player_a_sets(self):
        """Return player A's sets."""
        return self._sets[0]

    def get_player_b_sets(self):
        """Return player B's sets."""
        return self._sets[1]

    def get_player_a_games(self):
        """Return player A's games."""
        return self._games[0]

    def get_player_b_games(self):
        """Return player B's games."""
        return self._games[1]

    def get_player_a_score(self):
        """Return player A's points."""
        return self._score(self._points[0], self._points[1])

    def get_player_b_score(self):
        """Return player B's points."""
        return self._score(self._points[1], self._points[0])

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        serving = self._total_games % 2 == 0
        if self._tiebreak:
            played = self._points[0] + self._points[1]
            if played % 4 == 1 or played % 4 == 2:
                serving = not serving
        return serving

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        a = self._points[0]
        b = self._points[1]
        if self._finished():
            return "Game, Set and Match: " + self._names[self._last_winner]
        if self._last == "set":
            return "Game and Set: " + self._names[self._last_winner]
        if self._last == "game":
            return "Game: " + self._names[self._last_winner]
        if self._tiebreak:
            if a == b:
                return "{}-All".format(a)
            leader = self._names[0] if a > b else self._names[1]
            return "{}-{} {}".format(max(a, b), min(a, b), leader)
        if a == b:
            if a >= 3:
                return "Deuce"
            return WORDS[a] + "-All"
        if a > 3 or b > 3:
            if a > b:
                return "Advantage " + self._names[0]
            return "Advantage " + self._names[1]
        if not self.get_player_a_serving():
            return WORDS[b] + "-" + WORDS[a]
        return WORDS[a] + "-" + WORDS[b]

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
