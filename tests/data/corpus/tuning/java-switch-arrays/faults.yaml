- name: match-lengths-swapped
  rule: match-length
  edits:
    - right: |2-
                setsToWin = isBestOfFive ? 3 : 2;
      wrong: |2-
                setsToWin = isBestOfFive ? 2 : 3;

- name: tiebreak-flag-without-this
  rule: tiebreak-start
  edits:
    - right: |2-
                this.isPlayingTiebreaks = isPlayingTiebreaks;
      wrong: |2-
                isPlayingTiebreaks = isPlayingTiebreaks;

- name: never-back-to-deuce
  rule: deuce
  edits:
    - right: |2-
                        points[w]++;
                        if (points[w] == 4 && points[l] == 4) {
                            points[w] = 3;
                            points[l] = 3;
                        }
      wrong: |2-
                        points[w]++;

- name: game-needs-lead-of-three
  rule: game-win
  edits:
    - right: |2-
                        if (points[w] >= 4 && points[w] - points[l] >= 2) {
      wrong: |2-
                        if (points[w] >= 4 && points[w] - points[l] > 2) {

- name: tiebreak-without-lead-of-two
  rule: tiebreak-win
  edits:
    - right: |2-
                        if (points[w] >= tiebreakLength() && points[w] - points[l] >= 2) {
      wrong: |2-
                        if (points[w] >= tiebreakLength()) {

- name: tiebreak-call-names-point-winner
  rule: tiebreak-call
  edits:
    - right: |2-
                            call = points[leader] + "-" + points[1 - leader] + " " + names[leader];
      wrong: |2-
                            call = points[leader] + "-" + points[1 - leader] + " " + names[w];

- name: ten-points-whenever-sets-are-level
  rule: grand-slam
  edits:
    - right: |2-
                if (isGrandSlam && sets[0] == sets[1] && sets[0] == setsToWin - 1) {
      wrong: |2-
                if (isGrandSlam && sets[0] == sets[1]) {

- name: fifteen-all-falls-through
  rule: level-call
  edits:
    - right: |2-
                            call = "Fifteen-All";
                            break;
      wrong: |2-
                            call = "Fifteen-All";

- name: no-advantage-call-for-b
  rule: advantage
  edits:
    - right: |2-
                    call = "Advantage " + names[0];
                } else if (points[1] == 4) {
                    call = "Advantage " + names[1];
      wrong: |2-
                    call = "Advantage " + names[0];

- name: receiver-called-first
  rule: server-called-first
  edits:
    - right: |2-
                    call = toWord(points[server]) + "-" + toWord(points[1 - server]);
      wrong: |2-
                    call = toWord(points[1 - server]) + "-" + toWord(points[server]);

- name: set-only-at-exactly-six
  rule: set-win
  edits:
    - right: |2-
                        if (games[w] >= 6 && games[w] - games[1 - w] >= 2) {
      wrong: |2-
                        if (games[w] == 6 && games[w] - games[1 - w] >= 2) {

- name: opener-serves-two-points
  rule: tiebreak-serve
  edits:
    - right: |2-
                            servesLeft = 1;
      wrong: |2-
                            servesLeft = 2;

- name: serve-not-set-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                    case "tiebreak":
                        server = 1 - firstServer;
      wrong: |2-
                    case "tiebreak":

- name: sets-after-the-match
  rule: match-over
  edits:
    - right: |2-
            public void winSet(boolean playerAWins) {
                if (mode.equals("over")) {
                    return;
                }
      wrong: |2-
            public void winSet(boolean playerAWins) {

- name: win-set-changes-the-serve
  rule: serve
  edits:
    - right: |2-
                sets[w]++;
      wrong: |2-
                sets[w]++;
                server = 1 - server;

- name: games-not-reset
  rule: new-set
  edits:
    - right: |2-
                points = new int[2];
                games = new int[2];
      wrong: |2-
                points = new int[2];

- name: no-call-after-set
  rule: set-call
  edits:
    - right: |2-
                    mode = "normal";
                    call = "Game and Set: " + names[w];
      wrong: |2-
                    mode = "normal";

- name: forty-shown-as-forty-five
  rule: scoreboard-points
  edits:
    - right: |2-
                        return "40";
      wrong: |2-
                        return "45";
