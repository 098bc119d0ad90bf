package project1;

public class LuckTester implements IOracle {
    public String getName() { return "LuckTester"; }

    public IOmen consult(String wish) {
        if (!Utilities.isLetterPair(wish)) {
            return new Sign(false, 0, 0, "Two capitals, please");
        }
        int tries = 26 * 26;
        return new Sign(true, tries, 1.0 / tries, "It took " + tries + " tries");
    }
}
