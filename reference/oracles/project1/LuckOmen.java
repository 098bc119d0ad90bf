package project1;

/** How many draws it took to match a pair. None were made for a request that is no pair. */
class LuckOmen implements IOmen {
    private final String request;
    private final int draws;

    LuckOmen(String request, int draws) {
        this.request = request;
        this.draws = draws;
    }

    @Override
    public boolean isValid() {
        return draws > 0;
    }

    @Override
    public int getNumber() {
        return draws;
    }

    @Override
    public double getFavour() {
        return -draws;
    }

    @Override
    public String summary() {
        return isValid() ? draws + " draws" : "Ask for two uppercase letters";
    }

    @Override
    public String details() {
        return isValid() ? request + " came up at draw " + draws + "." : summary();
    }
}
