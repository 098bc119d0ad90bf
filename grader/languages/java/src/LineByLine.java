package levelgrader;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Starts a program whose reads get one line each, as in a terminal, though all input is there. */
public final class LineByLine extends FilterInputStream {
    private LineByLine(InputStream in) {
        super(in);
    }

    /** The arguments are the class to start, and then its own. */
    public static void main(String[] args) throws Throwable {
        System.setIn(new LineByLine(System.in));
        Class<?> start = Class.forName(args[0]);
        Method main = mainOf(start);
        main.setAccessible(true);
        Object[] own = {Arrays.copyOfRange(args, 1, args.length)};
        try {
            Object self = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = start.getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
            main.invoke(self, Arrays.copyOf(own, main.getParameterCount()));
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    private static Method mainOf(Class<?> start) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> type = start; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals("main")
                            && Arrays.equals(method.getParameterTypes(), parameters)) {
                        return method;
                    }
                }
            }
        }
        throw new NoSuchMethodException("main");
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = 0;
        int next = 0;
        while (count < length && next != '\n' && (next = in.read()) >= 0) {
            buffer[offset + count++] = (byte) next;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    /** A reader asks in order to read ahead, and is told nothing. The program is told the truth. */
    @Override
    public int available() throws IOException {
        boolean reading = StackWalker.getInstance().walk(frames -> frames.anyMatch(frame ->
                frame.getClassName().startsWith("java.io.") && frame.getMethodName().equals("read")));
        return reading ? 0 : in.available();
    }
}
