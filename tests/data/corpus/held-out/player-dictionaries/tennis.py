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
        self._a = {"name": player_a_name, "points": 0, "games": 0, "sets": 0}
        self._b = {"name": player_b_name, "points": 0, "games": 0, "sets": 0}
        self._sets_to_win = 2
        if is_best_of_five:
            self._sets_to_win = 3
        self._use_tiebreaks = is_playing_tiebreaks
        self._grand_slam = is_grand_slam
        self._total_games = 0
        self._tiebreak = False
        self._last = "nothing"
        self._last_winner = ""

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self._last == "match":
            return
        if player_a_wins:
            winner = self._a
            loser = self._b
        else:
            winner = self._b
            loser = self._a
        winner["points"] += 1
        self._last = "point"
        target = 4
        if self._tiebreak:
            target = 7
            last_set = self._sets_to_win - 1
            if self._grand_slam:
                if winner["sets"] == last_set and loser["sets"] == last_set:
                    target = 10
        if winner["points"] >= target:
            if winner["points"] - loser["points"] >= 2:
                self.win_game(player_a_wins)

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._last == "match":
            return
        if player_a_wins:
            self._a["games"] += 1
            self._last_winner = self._a["name"]
        else:
            self._b["games"] += 1
            self._last_winner = self._b["name"]
        self._last = "game"
        self._a["points"] = 0
        self._b["points"] = 0
        self._total_games += 1
        difference = self._a["games"] - self._b["games"]
        if self._tiebreak:
            self.win_set(player_a_wins)
        elif self._a["games"] >= 6 and difference >= 2:
            self.win_set(True)
        elif self._b["games"] >= 6 and difference <= -2:
            self.win_set(False)
        elif self._a["games"] == 6 and difference == 0:
            self._tiebreak = self._use_tiebreaks

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._last == "match":
            return
        if player_a_wins:
            self._a["sets"] += 1
            self._last_winner = self._a["name"]
        else:
            self._b["sets"] += 1
            self._last_winner = self._b["name"]
        self._last = "set"
        self._tiebreak = False
        self._a["points"] = 0
        self._b["points"] = 0
        self._a["games"] = 0
        self._b["games"] = 0
        if self._a["sets"] == self._sets_to_win or self._b["sets"] == self._sets_to_win:
            self._last = "match"

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        return self._a["name"]

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        return self._b["name"]

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        return self._a["sets"]

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        return self._b["sets"]

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        return self._a["games"]

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        return self._b["games"]

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        return self._show(self._a, self._b)

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        return self._show(self._b, self._a)

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        a_turn = self._total_games % 2 == 0
        if self._tiebreak:
            played = self._a["points"] + self._b["points"]
            if ((played + 1) // 2) % 2 == 1:
                a_turn = not a_turn
        return a_turn

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        if self._last == "nothing":
            return ""
        if self._last == "match":
            return "Game, Set and Match: " + self._last_winner
        if self._last == "set":
            return "Game and Set: " + self._last_winner
        if self._last == "game":
            return "Game: " + self._last_winner
        pa = self._a["points"]
        pb = self._b["points"]
        if self._tiebreak:
            if pa > pb:
                return "%d-%d %s" % (pa, pb, self._a["name"])
            if pb > pa:
                return "%d-%d %s" % (pb, pa, self._b["name"])
            return "%d-All" % pa
        if pa == pb and pa >= 3:
            return "Deuce"
        if pa > 3 and pa > pb:
            return "Advantage " + self._a["name"]
        if pb > 3 and pb > pa:
            return "Advantage " + self._b["name"]
        words = ["Love", "Fifteen", "Thirty", "Forty"]
        if pa == pb:
            return words[pa] + "-All"
        if not self.get_player_a_serving():
            return words[pb] + "-" + words[pa]
        return words[pa] + "-" + words[pb]

    def _show(self, me, other):
        """Return one player's points for the scoreboard."""
        if self._tiebreak:
            return str(me["points"])
        if me["points"] >= 3 and other["points"] >= 3:
            if me["points"] > other["points"]:
                return "AD"
            elif me["points"] < other["points"]:
                return "--"
            return "40"
        numbers = ["0", "15", "30", "40"]
        return numbers[me["points"]]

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
