package project1;

/** Puts the request on the command line to three oracles, three times each. */
public class P1Main {
    private static int consultations = 3;

    public static void main(String[] args) {
        String request = String.join(" ", args);
        IOracle[] oracles = {new LuckTester(), new LuckyOccurrenceCounter(), new TextSearcher()};
        for (IOracle oracle : oracles) {
            new P1Main().report(oracle, request);
        }
    }

    private void report(IOracle oracle, String request) {
        System.out.println(oracle.getName());
        IOmen[] omens = new IOmen[consultations];
        for (int i = 0; i < omens.length; i++) {
            omens[i] = oracle.consult(request);
            System.out.println("  " + omens[i].summary());
        }
        System.out.println("Most favourable: " + Utilities.bestOmen(omens).details());
        System.out.println();
    }
}
