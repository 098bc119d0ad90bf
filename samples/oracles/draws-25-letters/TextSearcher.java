package project1;

public class TextSearcher implements IOracle {
    public String getName() { return "TextSearcher"; }

    public IOmen consult(String wish) {
        if (wish.length() == 0) {
            return new Sign(false, 0, 0, "Say something");
        }
        Sign last = new Sign(true, 0, 0, "Nothing");
        int n = 0;
        for (String line : TextSearcherUtils.readLines("sacred.txt")) {
            n++;
            if (line.toUpperCase().contains(wish.toUpperCase())) {
                last = new Sign(true, n, 1, line);
            }
        }
        return last;
    }
}
