"""Keeps only who won what, as strings of letters, and works out the rest when it is asked."""

from collections import Counter

WORDS = ("Love", "Fifteen", "Thirty", "Forty")


class Tennis:
    """A match as three strings: the winners of its sets, this set's games and this game's points."""

    def __init__(self, first, second, long_match, tiebreaks, slam):
        """Nothing has been played."""
        self._names = {"a": first, "b": second}
        self._target = 2 + long_match
        self._tiebreak_lengths = (7, 10 if slam else 7) if tiebreaks else ()
        self._sets = self._games = self._points = ""
        self._earlier_games = 0

    def win_point(self, to_a):
        """Note a point."""
        if self._finished():
            return
        self._points += "ba"[to_a]
        if self._decided(self._points, self._tiebreak_length() or 4):
            self._points = ""
            self.win_game(to_a)

    def win_game(self, to_a):
        """Note a game, unless one is under way."""
        if self._finished() or self._points:
            return
        tiebreak = self._tiebreak_length()
        self._games += "ba"[to_a]
        if tiebreak or self._decided(self._games, 6):
            self._earlier_games += len(self._games)
            self._games = ""
            self.win_set(to_a)

    def win_set(self, to_a):
        """Note a set, unless one is under way."""
        if not (self._finished() or self._games or self._points):
            self._sets += "ba"[to_a]

    def _finished(self):
        """Whether the match is won."""
        return self._target in Counter(self._sets).values()

    @staticmethod
    def _decided(winners, needed):
        """Whether the latest winner has enough, and a lead of two."""
        won = winners.count(winners[-1])
        return won >= needed and 2 * won - len(winners) >= 2

    def _tiebreak_length(self):
        """The points that win this tiebreak, or 0 in an ordinary game."""
        if not self._tiebreak_lengths or len(self._games) < 12:
            return 0
        return self._tiebreak_lengths[len(self._sets) == 2 * self._target - 2]

    def _score(self, player):
        """A player's points on the board, which is blank after the match."""
        won = self._points.count(player)
        lead = 2 * won - len(self._points)
        if self._finished():
            return ""
        if self._tiebreak_length():
            return str(won)
        if len(self._points) >= 6:
            return {1: "AD", 0: "40", -1: "--"}[lead]
        return ("0", "15", "30", "40")[won]

    def get_call_out(self):
        """Work out the latest call."""
        if self._points:
            return self._point_call(self._points.count("a"), self._points.count("b"))
        if self._games:
            return "Game: " + self._names[self._games[-1]]
        if self._sets:
            won = "Game, Set and Match" if self._finished() else "Game and Set"
            return f"{won}: {self._names[self._sets[-1]]}"
        return "Love-All"

    def _point_call(self, for_a, for_b):
        """The call within a game."""
        leader = self._names["a" if for_a > for_b else "b"]
        match (bool(self._tiebreak_length()), for_a == for_b, for_a + for_b >= 6):
            case (True, True, _):
                return f"{for_a}-All"
            case (True, False, _):
                return f"{max(for_a, for_b)}-{min(for_a, for_b)} {leader}"
            case (False, level, True):
                return "Deuce" if level else f"Advantage {leader}"
            case (False, True, False):
                return f"{WORDS[for_a]}-All"
        if self.get_player_a_serving():
            return f"{WORDS[for_a]}-{WORDS[for_b]}"
        return f"{WORDS[for_b]}-{WORDS[for_a]}"

    def get_player_a_serving(self):
        """Whether A serves next. Nobody does after the match."""
        turns = self._earlier_games + len(self._games)
        if self._tiebreak_length():
            turns += (len(self._points) + 1) // 2
        return turns % 2 == 0 and not self._finished()

    def get_player_a_sets(self):
        """A's sets."""
        return self._sets.count("a")

    def get_player_b_sets(self):
        """B's sets."""
        return self._sets.count("b")

    def get_player_a_games(self):
        """A's games."""
        return self._games.count("a")

    def get_player_b_games(self):
        """B's games."""
        return self._games.count("b")

    def get_player_a_score(self):
        """A's points."""
        return self._score("a")

    def get_player_b_score(self):
        """B's points."""
        return self._score("b")

    def __str__(self):
        server = "a" if self.get_player_a_serving() else "b"
        return "\n".join(
            f"{'S>' if player == server else '  '} {name} {self._sets.count(player)} "
            f"{self._games.count(player)} {self._score(player)}"
            for player, name in self._names.items()
        )

    def run_sets(self, winners):
        for winner in winners:
            self.win_set({"a": True, "b": False}[winner])

    def run_games(self, winners):
        for winner in winners:
            self.win_game({"a": True, "b": False}[winner])

    def run_points(self, winners):
        for winner in winners:
            self.win_point({"a": True, "b": False}[winner])
