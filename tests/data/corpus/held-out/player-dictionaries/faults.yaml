- name: best-of-five-ignored
  rule: match-length
  edits:
    - right: |2-
                if is_best_of_five:
                    self._sets_to_win = 3
                self._use_tiebreaks = is_playing_tiebreaks
      wrong: |2-
                self._use_tiebreaks = is_playing_tiebreaks

- name: game-at-three-points
  rule: game
  edits:
    - right: |2-
                target = 4
      wrong: |2-
                target = 3

- name: long-tiebreak-too-early
  rule: grand-slam
  edits:
    - right: |2-
                        if winner["sets"] == last_set and loser["sets"] == last_set:
      wrong: |2-
                        if winner["sets"] == last_set or loser["sets"] == last_set:

- name: stale-call-after-game
  rule: game-call
  edits:
    - right: |2-
                self._last = "game"
                self._a["points"] = 0
      wrong: |2-
                self._a["points"] = 0

- name: b-set-given-to-a
  rule: set
  edits:
    - right: |2-
                    self.win_set(False)
      wrong: |2-
                    self.win_set(True)

- name: tiebreak-never-starts
  rule: tiebreak-start
  edits:
    - right: |2-
                elif self._a["games"] == 6 and difference == 0:
                    self._tiebreak = self._use_tiebreaks

            def win_set(self, player_a_wins: bool) -> None:
      wrong: |2-

            def win_set(self, player_a_wins: bool) -> None:

- name: sets-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a whole set to player A (True) or player B (False)."""
                if self._last == "match":
                    return
      wrong: |2-
                """Award a whole set to player A (True) or player B (False)."""

- name: set-changes-serve
  rule: serve
  edits:
    - right: |2-
                self._last = "set"
      wrong: |2-
                self._last = "set"
                self._total_games += 1

- name: games-kept-after-set
  rule: new-set
  edits:
    - right: |2-
                self._a["games"] = 0
                self._b["games"] = 0
                if self._a["sets"] == self._sets_to_win or self._b["sets"] == self._sets_to_win:
      wrong: |2-
                if self._a["sets"] == self._sets_to_win or self._b["sets"] == self._sets_to_win:

- name: opener-serves-twice
  rule: tiebreak-serve
  edits:
    - right: |2-
                    if ((played + 1) // 2) % 2 == 1:
      wrong: |2-
                    if (played // 2) % 2 == 1:

- name: extra-comma
  rule: match-call
  edits:
    - right: |2-
                    return "Game, Set and Match: " + self._last_winner
      wrong: |2-
                    return "Game, Set, and Match: " + self._last_winner

- name: level-tiebreak-in-numbers
  rule: tiebreak-call
  edits:
    - right: |2-
                    return "%d-All" % pa
      wrong: |2-
                    return "%d-%d" % (pa, pb)

- name: deuce-only-from-four-all
  rule: deuce
  edits:
    - right: |2-
                if pa == pb and pa >= 3:
      wrong: |2-
                if pa == pb and pa > 3:

- name: a-always-called-first
  rule: server-first
  edits:
    - right: |2-
                if not self.get_player_a_serving():
                    return words[pb] + "-" + words[pa]
                return words[pa] + "-" + words[pb]
      wrong: |2-
                return words[pa] + "-" + words[pb]

- name: no-digits-in-tiebreak
  rule: tiebreak-scoreboard
  edits:
    - right: |2-
                if self._tiebreak:
                    return str(me["points"])
                if me["points"] >= 3 and other["points"] >= 3:
      wrong: |2-
                if me["points"] >= 3 and other["points"] >= 3:

- name: no-dash-beside-advantage
  rule: advantage
  edits:
    - right: |2-
                    elif me["points"] < other["points"]:
                        return "--"
                    return "40"
      wrong: |2-
                    return "40"

- name: forty-five
  rule: scoreboard-points
  edits:
    - right: |2-
                numbers = ["0", "15", "30", "40"]
      wrong: |2-
                numbers = ["0", "15", "30", "45"]
