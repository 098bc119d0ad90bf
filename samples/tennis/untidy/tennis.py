CALLS = ["Love", "Fifteen", "Thirty", "Forty"]
SCORES = [" 0", "15", "30", "40"]


class Player:
    """One side of the match."""


class Tennis:
    """A match, with each count in a list of two: A's, then B's."""

    def __init__(self, name_a, name_b, best_of_five, tiebreaks, grand_slam):
        """Start the match."""
        self._names = [name_a, name_b]
        self._sets_needed = 3 if best_of_five else 2
        self._tiebreaks = tiebreaks
        self._grand_slam = grand_slam
        self._sets = [0, 0]
        self._games = [0, 0]
        self._points = [0, 0]
        self.server = 0
        self._call = "Play"

    def win_set(self, a_wins):
        """Award a set."""
        if self._is_over():
            return
        winner = 0 if a_wins else 1
        self._sets[winner] += 1
        self._games = [0 for p in self._names]  # a new set
        if self._is_over():
            self._call = "Game, Set and Match: " + self._names[winner]
        else:
            self._call = "Game and Set: " + self._names[winner]

    def win_game(self, a_wins):
        """Award a game."""
        if self._is_over():
            return
        winner = 0 if a_wins else 1
        tiebreak = self._in_tiebreak()
        self._games[winner] += 1
        self._points = [0, 0]
        self.server = 1 - self.server
        self._call = "Game: " + self._names[winner]
        if tiebreak or self._has_won(self._games, winner, 6):
            self.win_set(a_wins)

    def win_point(self, a_wins):
        """Award a point."""
        if self._is_over():
            return
        winner = 0 if a_wins else 1
        self._points[winner] += 1
        low, high = sorted(self._points)
        leader = self._names[self._points.index(high)]
        if self._has_won(self._points, winner, self._points_needed()):
            self.win_game(a_wins)
        elif self._in_tiebreak():
            self._call = f"{high}-All" if high == low else f"{high}-{low} {leader}"
        elif high == low:
            self._call = "Deuce" if low >= 3 else CALLS[low] + "-All"
        elif low >= 3:
            self._call = "Advantage " + leader
        else:
            first, second = self._points[self.server], self._points[1 - self.server]
            self._call = CALLS[first] + "-" + CALLS[second]

    def _is_over(self):
        return max(self._sets) >= self._sets_needed

    def _has_won(self, counts, player, needed):
        """Whether the player has enough, and a lead of two."""
        return counts[player] >= needed and counts[player] - counts[1 - player] >= 2

    def _in_tiebreak(self):
        """Whether this game is a tiebreak."""
        return self._tiebreaks and self._games == [6, 6]

    def _points_needed(self):
        """The points that win this game."""
        if not self._in_tiebreak():
          return 4
        return 10 if self._grand_slam and min(self._sets) == self._sets_needed - 1 else 7

    def _score(self, player):
        """A player's points, two characters wide."""
        mine, theirs = self._points[player], self._points[1 - player]
        if self._in_tiebreak():
            return f"{mine:2}"
        if max(mine, theirs) > 3 and mine != theirs:
            return "AD" if mine > theirs else " –"
        return SCORES[min(mine, 3)]

    def get_player_a_sets(self):
        """A's sets."""
        return self._sets[0]

    def get_player_b_sets(self):
        """B's sets."""
        return self._sets[1]

    def get_player_a_games(self):
        """A's games."""
        return self._games[0]

    def get_player_b_games(self):
        """B's games."""
        return self._games[1]

    def get_player_a_score(self):
        """A's points."""
        return self._score(0)

    def get_player_b_score(self):
        """B's points."""
        return self._score(1)

    def get_player_a_serving(self):
        """Whether A serves next."""
        self._changes = (sum(self._points) + 1) // 2 if self._in_tiebreak() else 0
        return (self.server + self._changes) % 2 == 0

    def get_call_out(self):
        """The latest call."""
        return self._call

    def __str__(self):
        marks = ("S>", "") if self.get_player_a_serving() else ("", "S>")
        rows = zip(marks, self._names, self._sets, self._games, (self._score(0), self._score(1)))
        return "".join("%2s %-12s %2d %2d %6s\n" % row for row in rows)

    def run_sets(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_set(winner == "a")

    def run_games(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_game(winner == "a")

    def run_points(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_point(winner == "a")
