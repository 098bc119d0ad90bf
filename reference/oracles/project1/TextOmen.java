package project1;

/** A line of the sacred text, or with line number 0 the reason why there is none. */
class TextOmen implements IOmen {
    private final boolean valid;
    private final int lineNumber;
    private final String text;

    TextOmen(boolean valid, int lineNumber, String text) {
        this.valid = valid;
        this.lineNumber = lineNumber;
        this.text = text;
    }

    @Override
    public boolean isValid() {
        return valid;
    }

    @Override
    public int getNumber() {
        return lineNumber;
    }

    @Override
    public double getFavour() {
        return lineNumber > 0 ? 1 : 0;
    }

    @Override
    public String summary() {
        return lineNumber > 0 ? "Found in line " + lineNumber : text;
    }

    @Override
    public String details() {
        return text;
    }
}
