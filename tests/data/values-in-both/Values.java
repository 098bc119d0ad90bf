import java.util.*;
import java.util.function.*;
import java.util.stream.*;

enum Side { HEADS, TAILS }

record Point(int x, int y) {}

record Pair<A, B>(A first, B second) {}

interface Test { boolean passes(int number); }

public class Values {
    public static int[] divide(int a, int b) { return new int[] {a / b, a % b}; }

    public static Map.Entry<Integer, String> label(Pair<String, Integer> pair) {
        return Map.entry(pair.second(), pair.first());
    }

    public static Set<Integer> common(Set<Integer> a, Set<Integer> b) {
        a.retainAll(b);
        return a;
    }

    public static char after(char letter) { return (char) (letter + 1); }

    public static Side flip(Side side) { return side == Side.HEADS ? Side.TAILS : Side.HEADS; }

    public static List<Point> mirror(Point[] points) {
        return Stream.of(points).map(p -> new Point(p.y(), p.x())).toList();
    }

    public static Optional<Integer> half(Integer number) {
        return Optional.ofNullable(number).map(n -> n / 2);
    }

    public static String greet(String name, String word) { return word + " " + name; }

    public static void clear(int[] numbers) { Arrays.fill(numbers, 0); }

    public static int least(List<Integer> numbers) { return Collections.min(numbers); }

    public static Iterable<Integer> upto(int last) {
        return () -> IntStream.rangeClosed(1, last).iterator();
    }

    public static int total(Iterator<Integer> numbers) {
        return numbers.hasNext() ? numbers.next() + total(numbers) : 0;
    }

    public static <T, R> List<R> apply(List<T> numbers, Function<T, R> f) {
        return numbers.stream().map(f.andThen(r -> r)).toList();
    }

    public static int count(int[] numbers, Test test) {
        return (int) IntStream.of(numbers).filter(test::passes).count();
    }

    public static <T> T best(List<T> words, Comparator<? super T> order) {
        return Collections.max(words, order.reversed());
    }

    public static class Coin implements Comparable<Coin> {
        private final int cents;

        public Coin(int cents) { this.cents = cents; }

        public boolean equals(Object other) { return other instanceof Coin c && c.cents == cents; }

        public int hashCode() { return cents; }

        public int compareTo(Coin other) { return cents - other.cents; }
    }

    public static class Bag<T extends Comparable<? super T>> implements Iterable<T> {
        private final List<T> items = new ArrayList<>();

        public void add(T item) { items.add(item); }

        public T largest() { return Collections.max(items); }

        public Iterator<T> iterator() {
            return new Iterator<>() {
                private int at;

                public boolean hasNext() { return at < items.size(); }

                public T next() { return items.get(at++); }
            };
        }
    }
}
