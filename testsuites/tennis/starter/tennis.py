"""Homework: Tennis. Replace each TODO with your code, one level at a time."""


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
        # TODO L1
        pass

    def win_point(self, player_a_wins: bool) -> None:
        """Award a point to player A (True) or player B (False)."""
        # TODO L3, and L4 for tiebreaks
        pass

    def win_game(self, player_a_wins: bool) -> None:
        """Award a whole game to player A (True) or player B (False)."""
        # TODO L2, and L4 for tiebreaks
        pass

    def win_set(self, player_a_wins: bool) -> None:
        """Award a whole set to player A (True) or player B (False)."""
        # TODO L1
        pass

    def get_player_a_name(self) -> str:
        """Return player A's name."""
        # TODO L1
        return ""

    def get_player_b_name(self) -> str:
        """Return player B's name."""
        # TODO L1
        return ""

    def get_player_a_sets(self) -> int:
        """Return the sets that player A has won."""
        # TODO L1
        return 0

    def get_player_b_sets(self) -> int:
        """Return the sets that player B has won."""
        # TODO L1
        return 0

    def get_player_a_games(self) -> int:
        """Return the games that player A has won in this set."""
        # TODO L2
        return 0

    def get_player_b_games(self) -> int:
        """Return the games that player B has won in this set."""
        # TODO L2
        return 0

    def get_player_a_score(self) -> str:
        """Return player A's points in this game, as the scoreboard shows them."""
        # TODO L1 for the start of the match, then L3
        return ""

    def get_player_b_score(self) -> str:
        """Return player B's points in this game, as the scoreboard shows them."""
        # TODO L1 for the start of the match, then L3
        return ""

    def get_player_a_serving(self) -> bool:
        """Return whether player A serves the next point."""
        # TODO L1 for the start of the match, then L2
        return False

    def get_call_out(self) -> str:
        """Return the latest announcement."""
        # TODO L1
        return ""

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
