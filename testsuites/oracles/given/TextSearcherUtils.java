package project1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public final class TextSearcherUtils {
    /** The sacred text, which lies in the folder that the program is started from. */
    public static final String SACRED_TEXT = "sacred.txt";

    private TextSearcherUtils() {}

    /** The lines of a UTF-8 file, without their line ends. */
    public static List<String> readLines(String fileName) {
        try {
            return Files.readAllLines(Path.of(fileName));
        } catch (IOException cause) {
            throw new UncheckedIOException("Start the program beside " + fileName, cause);
        }
    }
}
