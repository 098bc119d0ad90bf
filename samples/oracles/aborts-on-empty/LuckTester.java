package project1;

import java.util.Random;

public class LuckTester implements IOracle {
    public String getName() { return "LuckTester"; }

    public IOmen consult(String wish) {
        if (!Utilities.isLetterPair(wish)) {
            return new Sign(false, 0, 0, "Two capitals, please");
        }
        Random dice = new Random();
        int tries = 0;
        char a, b;
        do {
            a = (char) ('A' + dice.nextInt(26));
            b = (char) ('A' + dice.nextInt(26));
            tries++;
        } while (a != wish.charAt(0) || b != wish.charAt(1));
        return new Sign(true, tries, 1.0 / tries, "It took " + tries + " tries");
    }
}
