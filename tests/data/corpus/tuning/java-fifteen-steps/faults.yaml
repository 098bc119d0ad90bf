- name: digits-in-every-game
  rule: tiebreak-start
  edits:
    - right: |2-
            public void winPoint(boolean playerAWins) {
                if (ended == false) {
                    if (tie) {
      wrong: |2-
            public void winPoint(boolean playerAWins) {
                if (ended == false) {
                    if (ties) {

- name: b-never-wins-from-advantage
  rule: game-win
  edits:
    - right: |2-
                        if (adv == 2 || adv == -2) {
      wrong: |2-
                        if (adv == 2) {

- name: no-return-to-deuce
  rule: deuce
  edits:
    - right: |2-
                            winGame(playerAWins);
                        } else if (adv == 0) {
                            out = "Deuce";
      wrong: |2-
                            winGame(playerAWins);

- name: b-step-looks-at-a
  rule: scoreboard-points
  edits:
    - right: |2-
                            ptsB += ptsB == 30 ? 10 : 15;
      wrong: |2-
                            ptsB += ptsA == 30 ? 10 : 15;

- name: no-all-call
  rule: level-call
  edits:
    - right: |2-
                            out = "Deuce";
                        } else if (ptsA == ptsB) {
                            out = word(ptsA) + "-All";
      wrong: |2-
                            out = "Deuce";

- name: point-winner-called-first
  rule: server-called-first
  edits:
    - right: |2-
                        } else if (serve) {
      wrong: |2-
                        } else if (playerAWins) {

- name: advantage-never-cleared
  rule: advantage
  edits:
    - right: |2-
                    ptsB = 0;
                    adv = 0;
      wrong: |2-
                    ptsB = 0;

- name: set-with-lead-of-one
  rule: set-win
  edits:
    - right: |2-
                        if (tie || (gmA > 5 && gmA - gmB > 1)) {
      wrong: |2-
                        if (tie || (gmA > 5 && gmA - gmB > 0)) {
    - right: |2-
                        if (tie || (gmB > 5 && gmB - gmA > 1)) {
      wrong: |2-
                        if (tie || (gmB > 5 && gmB - gmA > 0)) {

- name: no-game-call-for-b
  rule: game-call
  edits:
    - right: |2-
                        gmB++;
                        out = "Game: " + b;
      wrong: |2-
                        gmB++;

- name: opener-serves-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                        nextServe = !serve;
      wrong: |2-
                        nextServe = serve;

- name: tiebreak-flag-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                        serve = nextServe;
                        tie = false;
      wrong: |2-
                        serve = nextServe;

- name: two-sets-win-best-of-five
  rule: match-length
  edits:
    - right: |2-
                    if (stA == 3 || stB == 3 || (!bo5 && (stA == 2 || stB == 2))) {
      wrong: |2-
                    if (stA == 3 || stB == 3 || ((stA == 2 || stB == 2))) {

- name: match-never-locks
  rule: match-over
  edits:
    - right: |2-
                        ended = true;
                        out = "Game, Set and Match: " + (playerAWins ? a : b);
      wrong: |2-
                        out = "Game, Set and Match: " + (playerAWins ? a : b);

- name: forty-expected-at-45
  rule: point-words
  edits:
    - right: |2-
                } else if (pts == 40) {
      wrong: |2-
                } else if (pts == 45) {

- name: serve-changes-every-tiebreak-point
  rule: tiebreak-serve
  edits:
    - right: |2-
                if ((ptsA + ptsB) % 2 != 0) {
                    serve = !serve;
                }
      wrong: |2-
                serve = !serve;

- name: ten-points-outside-grand-slams
  rule: grand-slam
  edits:
    - right: |2-
                if (gs && stA == stB && stA == (bo5 ? 2 : 1)) {
      wrong: |2-
                if (stA == stB && stA == (bo5 ? 2 : 1)) {

- name: tiebreak-only-at-exactly-seven
  rule: tiebreak-win
  edits:
    - right: |2-
                if ((ptsA >= max || ptsB >= max) && Math.abs(ptsA - ptsB) > 1) {
      wrong: |2-
                if ((ptsA == max || ptsB == max) && Math.abs(ptsA - ptsB) > 1) {

- name: b-lead-called-for-a
  rule: tiebreak-call
  edits:
    - right: |2-
                    out = ptsB + "-" + ptsA + " " + b;
      wrong: |2-
                    out = ptsB + "-" + ptsA + " " + a;
