package project1;

import java.util.List;
import java.util.Locale;

/** Looks for the request in the sacred text. */
public class TextSearcher implements IOracle {
    private final List<String> lines = TextSearcherUtils.readLines(TextSearcherUtils.SACRED_TEXT);

    @Override
    public String getName() {
        return "Text searcher";
    }

    @Override
    public IOmen consult(String request) {
        if (request.isEmpty()) {
            return new TextOmen(false, 0, "Ask for some text.");
        }
        String wanted = request.toLowerCase(Locale.ROOT);
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).toLowerCase(Locale.ROOT).contains(wanted)) {
                return new TextOmen(true, i + 1, lines.get(i));
            }
        }
        return new TextOmen(true, 0, "The sacred text is silent.");
    }
}
