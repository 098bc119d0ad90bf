- name: last-two-flags-swapped
  rule: tiebreak-start
  edits:
    - right: |2-
                self._has_tiebreaks = is_playing_tiebreaks
      wrong: |2-
                self._has_tiebreaks = is_grand_slam
    - right: |2-
                self._is_slam = is_grand_slam
      wrong: |2-
                self._is_slam = is_playing_tiebreaks

- name: deciding-set-always-the-third
  rule: grand-slam
  edits:
    - right: |2-
                    last_set = len(self._set_log) == (4 if self._long_match else 2)
      wrong: |2-
                    last_set = len(self._set_log) == 2

- name: tiebreak-to-six
  rule: tiebreak-win
  edits:
    - right: |2-
                    if self._has_won(self._point_log, 10 if self._is_slam and last_set else 7):
      wrong: |2-
                    if self._has_won(self._point_log, 10 if self._is_slam and last_set else 6):

- name: no-return-after-tiebreak
  rule: set-call
  edits:
    - right: |2-
                        self.win_game(player_a_wins)
                        return
      wrong: |2-
                        self.win_game(player_a_wins)

- name: tiebreak-serve-on-even-points
  rule: tiebreak-serve
  edits:
    - right: |2-
                    if len(self._point_log) % 2 == 1:
      wrong: |2-
                    if len(self._point_log) % 2 == 0:

- name: lower-number-first-for-b
  rule: tiebreak-call
  edits:
    - right: |2-
                        self._umpire = str(b) + "-" + str(a) + " " + self._name2
      wrong: |2-
                        self._umpire = str(a) + "-" + str(b) + " " + self._name2

- name: game-at-three-points
  rule: game-win
  edits:
    - right: |2-
                elif self._has_won(self._point_log, 4):
      wrong: |2-
                elif self._has_won(self._point_log, 3):

- name: no-deuce
  rule: deuce
  edits:
    - right: |2-
                    if a == b:
                        self._umpire = "Deuce"
                    else:
                        self._umpire = "Advantage " + self._name(a > b)
      wrong: |2-
                    self._umpire = "Advantage " + self._name(a > b)

- name: a-always-called-first
  rule: server-called-first
  edits:
    - right: |2-
                    calls = ("Love", "Fifteen", "Thirty", "Forty")
                    if not self._first_serves:
                        a, b = b, a
      wrong: |2-
                    calls = ("Love", "Fifteen", "Thirty", "Forty")

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a whole game to player A (True) or player B (False)."""
                if self._done():
                    return
      wrong: |2-
                """Award a whole game to player A (True) or player B (False)."""

- name: serve-not-restored-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                if self._breaker:
                    self._first_serves = self._opener
                self._first_serves = not self._first_serves
      wrong: |2-
                self._first_serves = not self._first_serves

- name: stale-call-after-a-game
  rule: game-call
  edits:
    - right: |2-
                self._point_log = ""
                self._umpire = "Game: " + self._name(player_a_wins)
      wrong: |2-
                self._point_log = ""

- name: tiebreak-flag-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                self._game_log = ""
                self._breaker = False
      wrong: |2-
                self._game_log = ""

- name: done-not-called
  rule: match-call
  edits:
    - right: |2-
                if self._done():
                    self._umpire = "Game, Set and Match: " + self._name(player_a_wins)
      wrong: |2-
                if self._done:
                    self._umpire = "Game, Set and Match: " + self._name(player_a_wins)

- name: b-games-accessor-counts-a
  rule: games-count
  edits:
    - right: |2-
                return self._game_log.count("b")
      wrong: |2-
                return self._game_log.count("a")

- name: lead-without-abs
  rule: set-win
  edits:
    - right: |2-
                return max(a, b) >= amount and abs(a - b) >= 2
      wrong: |2-
                return max(a, b) >= amount and a - b >= 2

- name: best-of-five-ignored
  rule: match-length
  edits:
    - right: |2-
                most = max(self._set_log.count("a"), self._set_log.count("b"))
                if self._long_match:
                    return most == 3
      wrong: |2-
                most = max(self._set_log.count("a"), self._set_log.count("b"))

- name: no-forty-after-long-deuce
  rule: scoreboard-points
  edits:
    - right: |2-
                    return "AD" if won > lost else "--"
                if won > 3:
                    return "40"
      wrong: |2-
                    return "AD" if won > lost else "--"
