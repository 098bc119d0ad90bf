- name: long-tiebreak-to-eleven
  rule: grand-slam
  edits:
    - right: |2-
            private static final int LONG_TIEBREAK = 10;
      wrong: |2-
            private static final int LONG_TIEBREAK = 11;

- name: zero-for-love
  rule: point-words
  edits:
    - right: |2-
            private static final String[] CALLS = {"Love", "Fifteen", "Thirty", "Forty"};
      wrong: |2-
            private static final String[] CALLS = {"Zero", "Fifteen", "Thirty", "Forty"};

- name: tiebreak-flag-without-this
  rule: tiebreak-start
  edits:
    - right: |2-
                this.isPlayingTiebreaks = isPlayingTiebreaks;
      wrong: |2-
                isPlayingTiebreaks = isPlayingTiebreaks;

- name: gap-without-abs
  rule: game-win
  edits:
    - right: |2-
                int gap = Math.abs(firstPoints - secondPoints);
      wrong: |2-
                int gap = firstPoints - secondPoints;

- name: point-call-overwrites-game-call
  rule: game-call
  edits:
    - right: |2-
                } else {
                    announcement = describePoints();
                }
      wrong: |2-
                }
                announcement = describePoints();

- name: tiebreak-does-not-win-the-set
  rule: tiebreak-wins-set
  edits:
    - right: |2-
                boolean endsSet = isTiebreak();
      wrong: |2-
                boolean endsSet = false;

- name: points-reset-only-with-the-set
  rule: new-game
  edits:
    - right: |2-
                }
                firstPoints = 0;
                secondPoints = 0;
      wrong: |2-
                }
    - right: |2-
                firstGames = 0;
      wrong: |2-
                firstGames = 0;
                firstPoints = 0;
                secondPoints = 0;

- name: set-without-lead
  rule: set-win
  edits:
    - right: |2-
                if (Math.max(firstGames, secondGames) >= SET_GAMES && Math.abs(firstGames - secondGames) >= 2) {
      wrong: |2-
                if (Math.max(firstGames, secondGames) >= SET_GAMES) {

- name: sets-after-the-match
  rule: match-over
  edits:
    - right: |2-
            public void winSet(boolean playerAWins) {
                if (isOver()) {
                    return;
                }
      wrong: |2-
            public void winSet(boolean playerAWins) {

- name: a-opens-every-set
  rule: serve
  edits:
    - right: |2-
                secondGames = 0;
      wrong: |2-
                secondGames = 0;
                firstServes = true;

- name: no-serve-order-in-tiebreak
  rule: tiebreak-serve
  edits:
    - right: |2-
            public boolean getPlayerAServing() {
                if (isTiebreak() && (firstPoints + secondPoints + 1) % 4 >= 2) {
                    return !firstServes;
                }
      wrong: |2-
            public boolean getPlayerAServing() {

- name: b-never-wins-the-match
  rule: match-length
  edits:
    - right: |2-
                return firstSets > maxSets / 2 || secondSets > maxSets / 2;
      wrong: |2-
                return firstSets > maxSets / 2;

- name: tiebreak-to-set-games
  rule: tiebreak-win
  edits:
    - right: |2-
                return SHORT_TIEBREAK;
      wrong: |2-
                return SET_GAMES;

- name: words-in-tiebreak
  rule: tiebreak-call
  edits:
    - right: |2-
                String leader = nameOf(firstPoints > secondPoints);
                if (isTiebreak()) {
                    return high == low ? high + "-All" : high + "-" + low + " " + leader;
                }
      wrong: |2-
                String leader = nameOf(firstPoints > secondPoints);

- name: forty-all-for-deuce
  rule: deuce
  edits:
    - right: |2-
                    return high >= 3 ? "Deuce" : CALLS[high] + "-All";
      wrong: |2-
                    return high > 3 ? "Deuce" : CALLS[high] + "-All";

- name: no-space-after-advantage
  rule: advantage
  edits:
    - right: |2-
                    return "Advantage " + leader;
      wrong: |2-
                    return "Advantage" + leader;

- name: b-always-called-first
  rule: server-called-first
  edits:
    - right: |2-
                }
                if (firstServes) {
                    return CALLS[firstPoints] + "-" + CALLS[secondPoints];
                }
      wrong: |2-
                }

- name: forty-five-on-the-board
  rule: scoreboard-points
  edits:
    - right: |2-
                return "" + Math.min(40, own * 15);
      wrong: |2-
                return "" + own * 15;
