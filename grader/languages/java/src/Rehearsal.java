package levelgrader;

import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.stream.Collectors;

/** Loads what the compiler and most submissions will, so that it can go into a CDS archive. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        System.out.printf("%2s %-12s %2d %.2f%n", "a", "b", new Random().nextInt(), 0.5);
        System.out.println(new Scanner("1 a").nextInt() + "a-b".replaceAll("[-\\s]+", " "));
        System.out.println("ab".chars().filter(c -> c == 'a').map(c -> c + 1).sum());
        System.out.println(
                List.of(2, 1).stream().sorted().map(String::valueOf).collect(Collectors.joining()));
        Compiler.main(args);
    }
}
