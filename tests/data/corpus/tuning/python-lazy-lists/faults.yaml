- name: tiebreaks-taken-from-grand-slam
  rule: tiebreak-start
  edits:
    - right: |2-
                self._use_tiebreaks = is_playing_tiebreaks
      wrong: |2-
                self._use_tiebreaks = is_grand_slam

- name: b-never-wins-best-of-five
  rule: match-length
  edits:
    - right: |2-
                    return self._sets[0] >= 3 or self._sets[1] >= 3
      wrong: |2-
                    return self._sets[0] >= 3

- name: game-at-three-points
  rule: game-win
  edits:
    - right: |2-
                        if self._points[w] > 3 and lead >= 2:
      wrong: |2-
                        if self._points[w] >= 3 and lead >= 2:

- name: tiebreak-only-at-exactly-seven
  rule: tiebreak-win
  edits:
    - right: |2-
                        if self._points[w] >= 7 and lead >= 2:
      wrong: |2-
                        if self._points[w] == 7 and lead >= 2:

- name: deciding-set-always-the-third
  rule: grand-slam
  edits:
    - right: |2-
                """Return whether this is the last possible set."""
                if self._best_of_five:
                    return self._sets == [2, 2]
      wrong: |2-
                """Return whether this is the last possible set."""

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a whole game to player A (True) or player B (False)."""
                if self._finished():
                    return
      wrong: |2-
                """Award a whole game to player A (True) or player B (False)."""

- name: points-not-reset
  rule: new-game
  edits:
    - right: |2-
                self._total_games += 1
                self._points = [0, 0]
      wrong: |2-
                self._total_games += 1

- name: game-winner-not-remembered
  rule: game-call
  edits:
    - right: |2-
                self._last = "game"
                self._last_winner = w
      wrong: |2-
                self._last = "game"

- name: tiebreak-does-not-win-the-set
  rule: tiebreak-wins-set
  edits:
    - right: |2-
                if self._tiebreak:
                    self.win_set(player_a_wins)
                    return
                if self._games[w] >= 6 and self._games[w] - self._games[1 - w] >= 2:
      wrong: |2-
                if self._games[w] >= 6 and self._games[w] - self._games[1 - w] >= 2:

- name: game-count-reset-with-the-set
  rule: serve
  edits:
    - right: |2-
                    self._last_winner = 1
                self._games = [0, 0]
      wrong: |2-
                    self._last_winner = 1
                self._games = [0, 0]
                self._total_games = 0

- name: set-not-remembered
  rule: set-call
  edits:
    - right: |2-
                self._tiebreak = False
                self._last = "set"
      wrong: |2-
                self._tiebreak = False

- name: advantage-shown-for-the-wrong-player
  rule: scoreboard-points
  edits:
    - right: |2-
                        return "AD"
                    elif me < other:
                        return "--"
      wrong: |2-
                        return "--"
                    elif me < other:
                        return "AD"

- name: b-games-accessor-returns-a
  rule: games-count
  edits:
    - right: |2-
                return self._games[1]
      wrong: |2-
                return self._games[0]

- name: tiebreak-serve-alternates
  rule: tiebreak-serve
  edits:
    - right: |2-
                    if played % 4 == 1 or played % 4 == 2:
      wrong: |2-
                    if played % 4 == 1 or played % 4 == 3:

- name: words-in-tiebreak
  rule: tiebreak-call
  edits:
    - right: |2-
                    return "Game: " + self._names[self._last_winner]
                if self._tiebreak:
                    if a == b:
                        return "{}-All".format(a)
                    leader = self._names[0] if a > b else self._names[1]
                    return "{}-{} {}".format(max(a, b), min(a, b), leader)
      wrong: |2-
                    return "Game: " + self._names[self._last_winner]

- name: deuce-only-from-four-all
  rule: deuce
  edits:
    - right: |2-
                    if a >= 3:
      wrong: |2-
                    if a > 3:

- name: advantage-needs-both-past-forty
  rule: advantage
  edits:
    - right: |2-
                if a > 3 or b > 3:
      wrong: |2-
                if a > 3 and b > 3:

- name: serving-method-not-called
  rule: server-called-first
  edits:
    - right: |2-
                if not self.get_player_a_serving():
      wrong: |2-
                if not self.get_player_a_serving:
