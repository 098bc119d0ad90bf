package levelgrader;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes JSON as the grader's Python side does: in ASCII, with NaN and Infinity. */
final class Json {
    private final char[] text;
    private int at;

    private Json(String text) {
        this.text = text.toCharArray();
    }

    /** Reads the grader's own JSON, which is well formed and has no space between tokens. */
    static Object read(String text) {
        return new Json(text).value();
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
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ' || c > '~') {
                out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                out.append(c);
            }
        }
        out.append('"');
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
        StringBuilder out = new StringBuilder();
        for (char c = text[at++]; c != '"'; c = text[at++]) {
            if (c != '\\') {
                out.append(c);
            } else if (take('u')) {
                out.append((char) Integer.parseInt(new String(text, at, 4), 16));
                at += 4;
            } else {
                out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text[at++])));
            }
        }
        return out.toString();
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
        String word = new String(text, start, at - start);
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
