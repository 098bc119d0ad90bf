package project1;

public class Sign implements IOmen {
    private boolean ok;
    private int n;
    private double luck;
    private String words;

    public Sign(boolean ok, int n, double luck, String words) {
        this.ok = ok;
        this.n = n;
        this.luck = luck;
        this.words = words;
    }

    public boolean isValid() { return ok; }
    public int getNumber() { return n; }
    public double getFavour() { return luck; }
    public String summary() { return "Sign " + n; }
    public String details() { return "The oracle says:\n" + words; }
}
