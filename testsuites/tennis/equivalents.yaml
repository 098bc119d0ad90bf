# Mutants of reference/tennis/tennis.py that no fair check can tell from it.
format: 1
equivalent:
  - in: Tennis.__init__
    was: self._call_out = ""
    becomes: [pass, self._call_out = "X"]
    because: The handout leaves the call-out open until something is played, which sets it.

  - in: Tennis.win_point
    was: "if self._is_won(self._a_points, self._b_points, self._points_needed()):"
    becomes: "if self._is_won(self._b_points, self._a_points, self._points_needed()):"
    because: _is_won treats its two counts alike.

  - in: Tennis.win_game
    was: "if was_tiebreak or self._is_won(self._a_games, self._b_games, GAMES_FOR_SET):"
    becomes: "if was_tiebreak or self._is_won(self._b_games, self._a_games, GAMES_FOR_SET):"
    because: _is_won treats its two counts alike.

  - in: Tennis._is_tiebreak
    was: return self._is_playing_tiebreaks and self._a_games == self._b_games == GAMES_FOR_SET
    becomes:
      - return self._is_playing_tiebreaks and self._a_games >= self._b_games == GAMES_FOR_SET
      - return self._is_playing_tiebreaks and self._a_games == self._b_games >= GAMES_FOR_SET
    because: With tiebreaks a seventh game ends the set, so this never sees more than six.

  - in: Tennis._points_needed
    was: is_deciding_set = self._a_sets == self._b_sets == self._sets_for_match - 1
    becomes:
      - is_deciding_set = self._a_sets >= self._b_sets == self._sets_for_match - 1
      - is_deciding_set = self._a_sets == self._b_sets >= self._sets_for_match - 1
    because: One set more wins the match, and win_point then returns before it asks.

  - in: Tennis._score
    was: return "AD" if points > opponent_points else "--"
    becomes: return "AD" if points >= opponent_points else "--"
    because: Equal points have returned on the line above.

  - in: Tennis._game_call
    was: return f"{a_call}-All"
    becomes: return f"{b_call}-All"
    because: The points are level, so the two words are the same.

  - in: Tennis._tiebreak_call
    was: "if higher == lower:"
    becomes: "if higher <= lower:"
    because: The two are sorted, so higher is never less.

  - in: Tennis._tiebreak_call
    was: return f"{higher}-All"
    becomes: return f"{lower}-All"
    because: The two are equal here.

  - in: Tennis._leader
    was: return self._name(self._a_points > self._b_points)
    becomes: return self._name(self._a_points >= self._b_points)
    because: Both callers ask only when the points differ.

  - in: Tennis.run_sets
    was: self.win_set(winner == "a")
    becomes: self.win_set(winner <= "a")
    because: The letter is "a" or "b" here.

  - in: Tennis.run_games
    was: self.win_game(winner == "a")
    becomes: self.win_game(winner <= "a")
    because: The letter is "a" or "b" here.

  - in: Tennis.run_points
    was: self.win_point(winner == "a")
    becomes: self.win_point(winner <= "a")
    because: The letter is "a" or "b" here.

  - in: Tennis.run_sets
    was: 'if winner in "ab":'
    becomes: ["if True:", 'if winner in "Xab":']
    because: The handout leaves open what any other character does.

  - in: Tennis.run_games
    was: 'if winner in "ab":'
    becomes: ["if True:", 'if winner in "Xab":']
    because: The handout leaves open what any other character does.

  - in: Tennis.run_points
    was: 'if winner in "ab":'
    becomes: ["if True:", 'if winner in "Xab":']
    because: The handout leaves open what any other character does.
