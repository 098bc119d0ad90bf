- name: best-of-five-needs-five-sets
  rule: match-length
  edits:
    - right: |2-
                    self._sets_needed = 3
      wrong: |2-
                    self._sets_needed = 5

- name: points-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a point to player A (True) or player B (False)."""
                if self._match_over:
                    return
      wrong: |2-
                """Award a point to player A (True) or player B (False)."""

- name: ten-points-in-every-set
  rule: grand-slam
  edits:
    - right: |2-
                    if self._grand_slam and last_set:
      wrong: |2-
                    if self._grand_slam:

- name: no-serve-order-in-tiebreak
  rule: tiebreak-serve
  edits:
    - right: |2-
                        target = 10
                    if (self._a_points + self._b_points) % 2 == 1:
                        self._a_serving = not self._a_serving
      wrong: |2-
                        target = 10

- name: tiebreak-call-lower-first-for-b
  rule: tiebreak-call
  edits:
    - right: |2-
                        self._call = str(self._b_points) + "-" + str(self._a_points) + " " + self._b_name
      wrong: |2-
                        self._call = str(self._a_points) + "-" + str(self._b_points) + " " + self._b_name

- name: game-without-lead-of-two
  rule: game-win
  edits:
    - right: |2-
                    if self._a_points >= 4 and self._a_points - self._b_points >= 2:
                        self.win_game(True)
                    elif self._b_points >= 4 and self._b_points - self._a_points >= 2:
      wrong: |2-
                    if self._a_points >= 4:
                        self.win_game(True)
                    elif self._b_points >= 4:

- name: deuce-only-at-three-all
  rule: deuce
  edits:
    - right: |2-
                    elif self._a_points == self._b_points and self._a_points >= 3:
      wrong: |2-
                    elif self._a_points == self._b_points and self._a_points == 3:

- name: advantage-b-names-a
  rule: advantage
  edits:
    - right: |2-
                        self._call = "Advantage " + self._b_name
      wrong: |2-
                        self._call = "Advantage " + self._a_name

- name: a-always-called-first
  rule: server-called-first
  edits:
    - right: |2-
                    elif self._a_serving == False:
                        self._call = self._word(self._b_points) + "-" + self._word(self._a_points)
                    else:
      wrong: |2-
                    else:

- name: forty-misspelt
  rule: point-words
  edits:
    - right: |2-
                    return "Forty"
      wrong: |2-
                    return "Fourty"

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a whole game to player A (True) or player B (False)."""
                if self._match_over:
                    return
      wrong: |2-
                """Award a whole game to player A (True) or player B (False)."""

- name: stale-call-after-game
  rule: game-call
  edits:
    - right: |2-
                    self._a_games += 1
                    self._call = "Game: " + self._a_name
      wrong: |2-
                    self._a_games += 1
    - right: |2-
                    self._b_games += 1
                    self._call = "Game: " + self._b_name
      wrong: |2-
                    self._b_games += 1

- name: set-needs-seven-games
  rule: set-win
  edits:
    - right: |2-
                    elif self._a_games >= 6 and self._a_games - self._b_games >= 2:
      wrong: |2-
                    elif self._a_games > 6 and self._a_games - self._b_games >= 2:
    - right: |2-
                    elif self._b_games >= 6 and self._b_games - self._a_games >= 2:
      wrong: |2-
                    elif self._b_games > 6 and self._b_games - self._a_games >= 2:

- name: tiebreak-in-every-match
  rule: tiebreak-start
  edits:
    - right: |2-
                if self._tiebreaks and self._a_games == 6 and self._b_games == 6:
      wrong: |2-
                if self._a_games == 6 and self._b_games == 6:

- name: tiebreak-flag-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                # start the next set
                self._in_tiebreak = False
      wrong: |2-
                # start the next set

- name: b-games-not-reset
  rule: new-set
  edits:
    - right: |2-
                self._b_games = 0
                if player_a_wins:
      wrong: |2-
                if player_a_wins:

- name: b-set-call-names-a
  rule: set-call
  edits:
    - right: |2-
                        self._call = "Game and Set: " + self._b_name
      wrong: |2-
                        self._call = "Game and Set: " + self._a_name

- name: no-dash-beside-advantage
  rule: scoreboard-points
  edits:
    - right: |2-
                    return "AD"
                if self._b_points >= 4 and self._b_points > self._a_points:
                    return "--"
      wrong: |2-
                    return "AD"
    - right: |2-
                    return "AD"
                if self._a_points >= 4 and self._a_points > self._b_points:
                    return "--"
      wrong: |2-
                    return "AD"
