"""Correct while FAULT is empty. Each `has` is one fault, named after the level of its rule."""

FAULT = ""
CALLS = ["Love", "Fifteen", "Thirty", "Forty"]


def has(fault):
    return FAULT == fault


class Tennis:
    def __init__(self, name_a, name_b, best_of_five, tiebreaks, grand_slam):
        self.names = [name_a, name_b]
        self.needed = 3 if best_of_five else 2
        self.tiebreaks, self.slam = tiebreaks, grand_slam
        self.sets, self.games, self.points = [0, 0], [0, 0], [0, 0]
        self.server = self.deuces = self.tiebreaks_played = self.left_over = self.streak = 0
        self.last = self.worst = self.advantage = -1
        self.ended_by_game = False
        self.call = ""

    def over(self):
        return max(self.sets) >= self.needed

    def tiebreak(self):
        if has("L4-only-one-tiebreak") and self.tiebreaks_played:
            return False
        if has("L4-no-tiebreak-in-fifth-set") and sum(self.sets) == 4 and not self.slam:
            return False
        if has("L2-tiebreak-at-12-all") and self.games == [12, 12]:
            return True
        if has("L2-slam-implies-final-tiebreak") and self.slam and self.deciding():
            return self.games == [6, 6]
        return self.tiebreaks and self.games == [6, 6]

    def deciding(self):
        return min(self.sets) == self.needed - 1

    def win_set(self, a_wins):
        if self.over() and not (has("L2-set-after-last-game") and self.ended_by_game):
            return
        w = 0 if a_wins else 1
        self.sets[w] += 1
        self.games = [0, 0]
        named = 1 - w if has("L1-b-wins-from-behind") and self.sets == [2, 3] else w
        self.call = ("Game, Set and Match: " if self.over() else "Game and Set: ") + self.names[named]

    def win_game(self, a_wins):
        if self.over():
            return
        w = 0 if a_wins else 1
        tiebreak, played = self.tiebreak(), sum(self.points)
        self.games[w] += 1
        mine, theirs = self.games[w], self.games[1 - w]
        self.points = [0, 0]
        self.worst = self.advantage = -1
        if not has("L3-deuces-add-up-over-games"):
            self.deuces = 0
        self.server = 1 - self.server
        self.call = "Game: " + self.names[w]
        won = mine >= 6 and mine - theirs >= 2
        if has("L2-eleven-games-win") and mine == 11:
            won = True
        if has("L2-12-10-goes-on") and mine == 12:
            won = False
        if has("L2-b-cannot-win-8-6") and self.games == [6, 8]:
            won = False
        if has("L2-long-set-keeps-server") and won and mine > 8:
            self.server = 1 - self.server
        if has("L2-fourth-set-opened-by-a") and won and sum(self.sets) == 2 and self.needed == 3:
            self.server = 0
        if tiebreak:
            self.tiebreaks_played += 1
            self.left_over = played
            if has("L4-serve-after-long-tiebreak") and played > 12:
                self.server = 1 - self.server
            if has("L4-serve-follows-last-point") and played % 4 == 2:
                self.server = 1 - self.server
        if tiebreak or won:
            self.win_set(a_wins)
            self.ended_by_game = self.over()

    def win_point(self, a_wins):
        if self.over():
            return
        w = 0 if a_wins else 1
        self.streak = self.streak + 1 if w == self.last else 1
        self.last = w
        self.points[w] += 1
        mine, theirs = self.points[w], self.points[1 - w]
        if mine == 3 and theirs == 0:
            self.worst = 1 - w
        if self.game_won(w, mine, theirs):
            self.win_game(a_wins)
        elif self.tiebreak():
            self.call = self.tiebreak_call()
        else:
            self.deuces += mine == theirs >= 3
            self.call = self.game_call(w, mine, theirs)

    def game_won(self, w, mine, theirs):
        needed = 4
        if self.tiebreak():
            needed = 10 if self.slam and self.deciding() else 7
            if has("L4-11-9-goes-on") and needed == 10 and mine == 11:
                return False
            if has("L4-sudden-death-at-10-all") and mine == 11 and theirs == 10:
                return True
            if has("L4-second-tiebreak-to-ten") and self.tiebreaks_played == 1 and self.slam:
                needed = 10
            if has("L4-b-needs-seven-in-final") and needed == 10 and self.needed == 3 and w == 1:
                needed = 7
            if has("L4-ten-when-a-has-match-set") and self.slam and self.sets == [2, 1]:
                needed = 10
        elif has("L3-fifth-deuce-is-sudden-death") and self.deuces >= 5:
            return True
        elif has("L3-deuces-add-up-over-games") and self.deuces >= 6 and theirs >= 3:
            return True
        elif has("L3-lead-of-one-at-5-6") and self.games == [5, 6] and mine >= 4:
            return mine > theirs
        elif has("L3-second-advantage-wins") and mine > theirs >= 3 and self.advantage == w:
            return True
        elif has("L3-seven-points-at-7-all") and self.games[0] == self.games[1] > 6:
            needed = 7
        elif has("L4-seven-points-after-tiebreak") and self.left_over and self.games == [0, 0]:
            needed = 7
        return mine >= needed and mine - theirs >= 2

    def game_call(self, w, mine, theirs):
        if mine == theirs:
            if has("L3-forty-all-from-love-forty") and mine == 3 and self.worst == 0:
                return "Forty-All"
            if has("L3-stale-call-at-fifth-deuce") and self.deuces == 5:
                return self.call
            if has("L3-deuce-after-two-in-a-row") and mine == 2 and self.streak == 2 and self.server:
                return "Deuce"
            return "Deuce" if mine >= 3 else CALLS[mine] + "-All"
        if min(mine, theirs) >= 3:
            first, self.advantage = self.advantage, w
            if has("L3-advantage-keeps-first-name") and first >= 0:
                return "Advantage " + self.names[first]
            return "Advantage " + self.names[w]
        server = self.server
        if has("L3-server-from-games-in-set"):
            server = sum(self.games) % 2
        if has("L3-thirty-forty-reversed") and self.points == [2, 3] and server and w == 0:
            server = 0
        return CALLS[self.points[server]] + "-" + CALLS[self.points[1 - server]]

    def tiebreak_call(self):
        low, high = sorted(self.points)
        if low == high:
            return "Deuce" if has("L4-deuce-at-9-all") and low >= 9 else f"{low}-All"
        leader = self.points.index(high)
        if has("L4-scores-compared-as-text") and high >= 10 > low > 1:
            return f"{low}-{high} {self.names[1 - leader]}"
        if has("L4-names-the-point-winner") and low >= 4:
            leader = self.last
        return f"{high}-{low} {self.names[leader]}"

    def score(self, player):
        mine, theirs = self.points[player], self.points[1 - player]
        if self.tiebreak():
            return str(mine % 10 if has("L4-one-digit-score") else mine)
        if max(mine, theirs) > 3 and mine != theirs:
            if has("L3-late-advantage-shows-40") and theirs > mine > 5:
                return "40"
            return "AD" if mine > theirs else "-"
        return ["0", "15", "30", "40"][min(mine, 3)]

    def get_player_a_serving(self):
        if not self.tiebreak():
            return self.server == 0
        played, opener = sum(self.points), self.server
        if has("L4-serve-count-carries-over"):
            played += self.left_over
        if has("L4-serve-sticks-after-twelve"):
            played = min(played, 12)
        if has("L4-a-opens-second-tiebreak") and self.tiebreaks_played:
            opener = 0
        return (opener + (played + 1) // 2) % 2 == 0

    def get_player_a_sets(self):
        return self.sets[0]

    def get_player_b_sets(self):
        return self.sets[1]

    def get_player_a_games(self):
        return self.games[0]

    def get_player_b_games(self):
        return self.games[1]

    def get_player_a_score(self):
        return self.score(0)

    def get_player_b_score(self):
        return self.score(1)

    def get_call_out(self):
        return self.call

    def __str__(self):
        marks = ("S>", "") if self.get_player_a_serving() else ("", "S>")
        rows = zip(marks, self.names, self.sets, self.games, (self.score(0), self.score(1)))
        return "".join("%2s %-12s %2d %2d %6s\n" % row for row in rows)

    def run_sets(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_set(winner == "a")

    def run_games(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_game(winner == "a")

    def run_points(self, winners):
        for winner in winners:
            if winner in "ab":
                self.win_point(winner == "a")
