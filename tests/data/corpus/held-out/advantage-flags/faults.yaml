- name: b-serves-first
  rule: serve
  edits:
    - right: |2-
                aServing = true;
                callOut = "";
      wrong: |2-
                callOut = "";

- name: ten-points-in-every-set
  rule: grand-slam
  edits:
    - right: |2-
                    if (grandSlam && bestOfFive && aSets == 2 && bSets == 2) {
      wrong: |2-
                    if (grandSlam) {

- name: tiebreak-serve-on-even-points
  rule: tiebreak-serve
  edits:
    - right: |2-
                    if ((aScore + bScore) % 2 != 0) {
      wrong: |2-
                    if ((aScore + bScore) % 2 == 0) {

- name: leader-not-named
  rule: tiebreak-call
  edits:
    - right: |2-
                        callOut = aScore + "-" + bScore + " " + aName;
      wrong: |2-
                        callOut = aScore + "-" + bScore;
    - right: |2-
                        callOut = bScore + "-" + aScore + " " + bName;
      wrong: |2-
                        callOut = bScore + "-" + aScore;

- name: advantage-never-cleared
  rule: advantage
  edits:
    - right: |2-
                        bAdvantage = false;
                    } else if (aScore == 40) {
      wrong: |2-
                    } else if (aScore == 40) {
    - right: |2-
                        aAdvantage = false;
                    } else if (bScore == 40) {
      wrong: |2-
                    } else if (bScore == 40) {

- name: b-wins-game-without-lead
  rule: game
  edits:
    - right: |2-
                    if (bAdvantage || (bScore == 40 && aScore < 40)) {
      wrong: |2-
                    if (bAdvantage || bScore == 40) {

- name: forty-all
  rule: deuce
  edits:
    - right: |2-
                } else if (aScore == 40 && bScore == 40) {
                    callOut = "Deuce";
                } else if (aScore == bScore) {
      wrong: |2-
                } else if (aScore == bScore) {

- name: receiver-called-first
  rule: server-first
  edits:
    - right: |2-
                } else if (aServing) {
      wrong: |2-
                } else if (!aServing) {

- name: advantage-kept-after-game
  rule: new-game
  edits:
    - right: |2-
                aAdvantage = false;
                bAdvantage = false;
                aServing = !aServing;
      wrong: |2-
                aServing = !aServing;

- name: serve-not-restored-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                    aServing = !aServedFirst;
                    winSet(playerAWins);
      wrong: |2-
                    winSet(playerAWins);

- name: game-call-without-colon
  rule: game-call
  edits:
    - right: |2-
                    callOut = "Game: " + aName;
      wrong: |2-
                    callOut = "Game " + aName;
    - right: |2-
                    callOut = "Game: " + bName;
      wrong: |2-
                    callOut = "Game " + bName;

- name: set-needs-seven-games
  rule: set
  edits:
    - right: |2-
                if (aGames >= 6 && aGames - bGames >= 2) {
      wrong: |2-
                if (aGames > 6 && aGames - bGames >= 2) {
    - right: |2-
                } else if (bGames >= 6 && bGames - aGames >= 2) {
      wrong: |2-
                } else if (bGames > 6 && bGames - aGames >= 2) {

- name: tiebreak-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                inTiebreak = false;
                if (playerAWins) {
      wrong: |2-
                if (playerAWins) {

- name: b-match-never-locks
  rule: match-over
  edits:
    - right: |2-
                        callOut = "Game, Set and Match: " + bName;
                        matchOver = true;
      wrong: |2-
                        callOut = "Game, Set and Match: " + bName;

- name: no-dash-beside-advantage
  rule: scoreboard-points
  edits:
    - right: |2-
                if (bAdvantage) {
                    return "--";
                }
                return "" + aScore;
      wrong: |2-
                return "" + aScore;
    - right: |2-
                if (aAdvantage) {
                    return "--";
                }
                return "" + bScore;
      wrong: |2-
                return "" + bScore;

- name: fourty
  rule: point-call
  edits:
    - right: |2-
                return "Forty";
      wrong: |2-
                return "Fourty";
