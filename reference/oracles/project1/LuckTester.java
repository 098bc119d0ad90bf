package project1;

import java.util.Random;

/** Draws pairs of letters until one matches the request. */
public class LuckTester implements IOracle {
    private final Random random = new Random();

    @Override
    public String getName() {
        return "Luck tester";
    }

    @Override
    public IOmen consult(String request) {
        if (!Utilities.isLetterPair(request)) {
            return new LuckOmen(request, 0);
        }
        int draws = 1;
        while (!Utilities.drawMatches(random, request)) {
            draws++;
        }
        return new LuckOmen(request, draws);
    }
}
