public class Tally {
    private final int limit;
    private int count;

    public Tally(int limit) { this.limit = limit; }

    public void click() { if (count <= limit) count += 1; }

    public int getCount() { return count; }
}
