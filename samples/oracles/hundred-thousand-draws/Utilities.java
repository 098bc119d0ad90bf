package project1;

public class Utilities {
    public static boolean isLetterPair(String request) {
        return request.matches("[A-Z]{2}");
    }

    public static IOmen bestOmen(IOmen[] omens) {
        if (omens.length == 0) {
            return null;
        }
        int winner = 0;
        double top = omens[0].getFavour();
        for (int i = 0; i < omens.length; i++) {
            if (omens[i].getFavour() >= top) {
                top = omens[i].getFavour();
                winner = i;
            }
        }
        return omens[winner];
    }
}
