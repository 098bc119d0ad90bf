package project1;

import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.ThreadLocalRandom;

public final class Utilities {
    public static boolean isLetterPair(String request) {
        return request.length() == 2 && request.chars().allMatch(c -> c >= 'A' && c <= 'Z');
    }

    public static IOmen bestOmen(IOmen[] omens) {
        return Arrays.stream(omens).max(Comparator.comparingDouble(IOmen::getFavour)).orElse(null);
    }

    static boolean hit(String pair) {
        return pair.charAt(0) == letter() & pair.charAt(1) == letter();
    }

    private static int letter() {
        return ThreadLocalRandom.current().nextInt('A', 'Z' + 1);
    }
}
