"""Homework: Tennis."""


class Tennis:
    """The score of one match between players A and B."""

    def __init__(self, player_a_name, player_b_name, is_best_of_five, is_playing_tiebreaks, is_grand_slam):
        """Start a match in which player A serves first."""
        self._a_name = player_a_name
        self._b_name = player_b_name
        self._tiebreaks = is_playing_tiebreaks
        self._grand_slam = is_grand_slam
        if is_best_of_five == True:
            self._sets_needed = 3
        else:
            self._sets_needed = 2
        self._a_points = 0
        self._b_points = 0
        self._a_games = 0
        self._b_games = 0
        self._a_sets = 0
        self._b_sets = 0
        self._a_serving = True
        self._a_started_tiebreak = True
        self._in_tiebreak = False
        self._match_over = False
        self._call = ""

    def win_point(self, player_a_wins):
        """Award a point to player A (True) or player B (False)."""
        if self._match_over:
            return
        if player_a_wins:
            self._a_points += 1
        else:
            self._b_points += 1

        if self._in_tiebreak:
            target = 7
            last_set = self._a_sets == self._sets_needed - 1 and self._b_sets == self._sets_needed - 1
            if self._grand_slam and last_set:
                target = 10
            if (self._a_points + self._b_points) % 2 == 1:
                self._a_serving = not self._a_serving
            if self._a_points >= target and self._a_points - self._b_points >= 2:
                self.win_game(True)
            elif self._b_points >= target and self._b_points - self._a_points >= 2:
                self.win_game(False)
            elif self._a_points > self._b_points:
                self._call = str(self._a_points) + "-" + str(self._b_points) + " " + self._a_name
            elif self._b_points > self._a_points:
                self._call = str(self._b_points) + "-" + str(self._a_points) + " " + self._b_name
            else:
                self._call = str(self._a_points) + "-All"
        else:
            if self._a_points >= 4 and self._a_points - self._b_points >= 2:
                self.win_game(True)
            elif self._b_points >= 4 and self._b_points - self._a_points >= 2:
                self.win_game(False)
            elif self._a_points == self._b_points and self._a_points >= 3:
                self._call = "Deuce"
            elif self._a_points == self._b_points:
                self._call = self._word(self._a_points) + "-All"
            elif self._a_points >= 4 and self._a_points > self._b_points:
                self._call = "Advantage " + self._a_name
            elif self._b_points >= 4 and self._b_points > self._a_points:
                self._call = "Advantage " + self._b_name
            elif self._a_serving == False:
                self._call = self._word(self._b_points) + "-" + self._word(self._a_points)
            else:
                self._call = self._word(self._a_points) + "-" + self._word(self._b_points)

    def _word(self, points):
        """Turn points into a word."""
        if points == 0:
            return "Love"
        elif points == 1:
            return "Fifteen"
        elif points == 2:
            return "Thirty"
        else:
            return "Forty"

    def win_game(self, player_a_wins):
        """Award a whole game to player A (True) or player B (False)."""
        if self._match_over:
            return
        self._a_points = 0
        self._b_points = 0
        if self._in_tiebreak:
            self._a_serving = not self._a_started_tiebreak
        else:
            self._a_serving = not self._a_serving
        if player_a_wins:
            self._a_games += 1
            self._call = "Game: " + self._a_name
            if self._in_tiebreak:
                self.win_set(True)
            elif self._a_games >= 6 and self._a_games - self._b_games >= 2:
                self.win_set(True)
        else:
            self._b_games += 1
            self._call = "Game: " + self._b_name
            if self._in_tiebreak:
                self.win_set(False)
            elif self._b_games >= 6 and self._b_games - self._a_games >= 2:
                self.win_set(False)
        if self._tiebreaks and self._a_games == 6 and self._b_games == 6:
            self._in_tiebreak = True
            self._a_started_tiebreak = self._a_serving

    def win_set(self, player_a_wins):
        """Award a whole set to player A (True) or player B (False)."""
        if self._match_over:
            return
        # start the next set
        self._in_tiebreak = False
        self._a_points = 0
        self._b_points = 0
        self._a_games = 0
        self._b_games = 0
        if player_a_wins:
            self._a_sets += 1
            if self._a_sets == self._sets_needed:
                self._match_over = True
                self._call = "Game, Set and Match: " + self._a_name
            else:
                self._call = "Game and Set: " + self._a_name
        else:
            self._b_sets += 1
            if self._b_sets == self._sets_needed:
                self._match_over = True
                self._call = "Game, Set and Match: " + self._b_name
            else:
                self._call = "Game and Set: " + self._b_name

    def get_player_a_name(self):
        """Return player A's name."""
        return self._a_name

    def get_player_b_name(self):
        """Return player B's name."""
        return self._b_name

    def get_player_a_sets(self):
        """Return player A's sets."""
        return self._a_sets

    def get_player_b_sets(self):
        """Return player B's sets."""
        return self._b_sets

    def get_player_a_games(self):
        """Return player A's games."""
        return self._a_games

    def get_player_b_games(self):
        """Return player B's games."""
        return self._b_games

    def get_player_a_score(self):
        """Return player A's points."""
        if self._in_tiebreak:
            return str(self._a_points)
        if self._a_points >= 4 and self._a_points > self._b_points:
            return "AD"
        if self._b_points >= 4 and self._b_points > self._a_points:
            return "--"
        if self._a_points == 0:
            return "0"
        if self._a_points == 1:
            return "15"
        if self._a_points == 2:
            return "30"
        return "40"

    def get_player_b_score(self):
        """Return player B's points."""
        if self._in_tiebreak:
            return str(self._b_points)
        if self._b_points >= 4 and self._b_points > self._a_points:
            return "AD"
        if self._a_points >= 4 and self._a_points > self._b_points:
            return "--"
        if self._b_points == 0:
            return "0"
        if self._b_points == 1:
            return "15"
        if self._b_points == 2:
            return "30"
        return "40"

    def get_player_a_serving(self):
        """Return whether A serves."""
        return self._a_serving

    def get_call_out(self):
        """Return the latest announcement."""
        return self._call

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
