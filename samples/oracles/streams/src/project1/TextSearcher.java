package project1;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

class TextSearcher implements IOracle {
    private static final List<String> LINES = TextSearcherUtils.readLines(TextSearcherUtils.SACRED_TEXT);

    public String getName() {
        return "Sibyl";
    }

    public IOmen consult(String request) {
        Pattern wanted = Pattern.compile(request, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        int line = request.isEmpty() ? 0
                : IntStream.rangeClosed(1, LINES.size())
                        .filter(n -> wanted.matcher(LINES.get(n - 1)).find()).findFirst().orElse(0);
        return new IOmen() {
            public boolean isValid() { return !request.isEmpty(); }
            public int getNumber() { return line; }
            public double getFavour() { return Math.signum(line); }
            public String summary() { return line == 0 ? "silence" : LINES.get(line - 1); }
            public String details() { return getName() + ": " + summary(); }
        };
    }
}
