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
        self._a = {"name": player_a_name, "sets": 0, "games": 0, "points": 0}
        self._b = {"name": player_b_name, "sets": 0, "games": 0, "points": 0}
        self._needed = 3 if is_best_of_five else 2
        self._breakers = is_playing_tiebreaks
        self._major = is_grand_slam
        self._server = self._a
        self._champion = None
        self._message = ""

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        if self._champion is not None:
            return
        winner = self._a if player_a_wins else self._b
        loser = self._other(winner)
        winner["points"] += 1
        goal = 4
        if self._at_six_all():
            goal = 7
            if self._major and winner["sets"] == loser["sets"] == self._needed - 1:
                goal = 10
        if winner["points"] >= goal and winner["points"] - loser["points"] >= 2:
            self.win_game(player_a_wins)
            return
        if self._at_six_all():
            self._announce_tiebreak()
        else:
            self._announce_point()

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        if self._champion is not None:
            return
        winner = self._a if player_a_wins else self._b
        loser = self._other(winner)
        was_tiebreak = self._at_six_all()
        winner["games"] += 1
        winner["points"] = 0
        loser["points"] = 0
        self._server = self._other(self._server)
        if was_tiebreak or (winner["games"] >= 6 and winner["games"] - loser["games"] >= 2):
            self.win_set(player_a_wins)
        else:
            self._message = "Game: " + winner["name"]

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        if self._champion is not None:
            return
        winner = self._a if player_a_wins else self._b
        winner["sets"] += 1
        winner["games"] = 0
        self._other(winner)["games"] = 0
        if winner["sets"] == self._needed:
            self._champion = winner
            self._message = "Game, Set and Match: " + winner["name"]
        else:
            self._message = "Game and Set: " + winner["name"]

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
        return self._display(self._a)

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        return self._display(self._b)

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        played = self._a["points"] + self._b["points"]
        if self._at_six_all() and (played + 1) // 2 % 2 == 1:
            return self._server is self._b
        return self._server is self._a

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        return self._message

    def _other(self, player):
        """Return the player's opponent."""
        if player is self._a:
            return self._b
        return self._a

    def _at_six_all(self):
        """Return whether a tiebreak is being played."""
        return self._breakers and self._a["games"] == 6 and self._b["games"] == 6

    def _announce_tiebreak(self):
        """Make the call for a tiebreak point."""
        leader = self._a
        if self._b["points"] > self._a["points"]:
            leader = self._b
        high = leader["points"]
        low = self._other(leader)["points"]
        if high == low:
            self._message = f"{high}-All"
        else:
            self._message = f"{high}-{low} {leader['name']}"

    def _announce_point(self):
        """Make the call for a normal point."""
        words = {0: "Love", 1: "Fifteen", 2: "Thirty", 3: "Forty"}
        receiver = self._other(self._server)
        first = self._server["points"]
        second = receiver["points"]
        if first == second and first >= 3:
            self._message = "Deuce"
        elif first == second:
            self._message = words[first] + "-All"
        elif first > 3 and first > second:
            self._message = "Advantage " + self._server["name"]
        elif second > 3:
            self._message = "Advantage " + receiver["name"]
        else:
            self._message = words[first] + "-" + words[second]

    def _display(self, player):
        """Return a player's points for the scoreboard."""
        mine = player["points"]
        theirs = self._other(player)["points"]
        if self._at_six_all():
            return str(mine)
        if mine > 3 and mine > theirs:
            return "AD"
        if theirs > 3 and theirs > mine:
            return "--"
        return str(min(mine * 15, 40))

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
