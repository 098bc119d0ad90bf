package levelgrader;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes JSON as the grader's Python side does: in ASCII, with NaN and Infinity. */
final class Json {
    private final byte[] text;
    private int at;

    private Json(byte[] text) {
        this.text = text;
    }

    /** Reads the grader's own JSON, which is well formed and has no space between tokens. */
    static Object read(byte[] text) {
        return new Json(text).value();
    }

    static Object read(String text) {
        return read(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    static String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof String) {
            quote((String) value, out);
        } else if (value instanceof List) {
            String separator = "";
            out.append('[');
            for (Object item : (List<?>) value) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof Map) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                quote((String) entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else {
            out.append(value);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        char[] chars = text.toCharArray();
        int done = 0;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                escape(c, out.append(chars, done, i - done));
                done = i + 1;
            }
        }
        out.append(text.substring(done)).append('"');
    }

    private static void escape(char c, StringBuilder out) {
        out.append('\\');
        if (c == '"' || c == '\\') {
            out.append(c);
        } else if (c == '\n') {
            out.append('n');
        } else {
            out.append('u');
            for (int shift = 12; shift >= 0; shift -= 4) {
                out.append("0123456789abcdef".charAt(c >> shift & 15));
            }
        }
    }

    private Object value() {
        if (take('"')) {
            return string();
        }
        if (take('[')) {
            List<Object> list = new ArrayList<>();
            while (!take(']')) {
                list.add(value());
                take(',');
            }
            return list;
        }
        if (take('{')) {
            Map<Object, Object> map = new LinkedHashMap<>();
            while (!take('}')) {
                Object key = value();
                take(':');
                map.put(key, value());
                take(',');
            }
            return map;
        }
        return word();
    }

    private boolean take(char expected) {
        if (text[at] != expected) {
            return false;
        }
        at++;
        return true;
    }

    private String string() {
        String plain = unescaped();
        if (take('"')) {
            return plain;
        }
        StringBuilder out = new StringBuilder(plain);
        while (text[at++] != '"') {
            if (take('u')) {
                at += 4;
                out.append((char) Integer.parseInt(since(at - 4), 16));
            } else {
                out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text[at++])));
            }
            out.append(unescaped());
        }
        return out.toString();
    }

    /** Up to the next quote or backslash. */
    private String unescaped() {
        byte[] bytes = text;
        int start = at;
        int end = start;
        while (bytes[end] != '"' && bytes[end] != '\\') {
            end++;
        }
        at = end;
        return since(start);
    }

    private String since(int start) {
        return new String(text, start, at - start, StandardCharsets.ISO_8859_1);
    }

    private Object word() {
        int start = at;
        long digits = 0;
        for (; at < text.length && text[at] != ',' && text[at] != ']' && text[at] != '}'; at++) {
            int digit = text[at] - '0';
            digits = digits >= 0 && digit >= 0 && digit <= 9 ? digits * 10 + digit : -1;
        }
        if (digits >= 0 && at - start < 19) {
            return digits; // Nearly all of a script.
        }
        String word = since(start);
        switch (word) {
            case "null":
                return null;
            case "true":
            case "false":
                return Boolean.valueOf(word);
            default:
                return number(word);
        }
    }

    private static Number number(String word) {
        for (char c : word.toCharArray()) {
            if (c != '-' && (c < '0' || c > '9')) {
                return Double.valueOf(word);
            }
        }
        BigInteger big = new BigInteger(word);
        return big.bitLength() < Long.SIZE ? (Number) big.longValue() : big;
    }
}
