package levelgrader;

import java.lang.reflect.Executable;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The compiled submission, and which of its lines a stack is at. */
final class Code {
    private volatile Map<String, byte[]> classes;
    private final Map<?, ?> studentFiles;
    private boolean isProbe;
    private final boolean usesProperties;

    Code(Map<?, ?> setup) {
        load(setup);
        usesProperties = names("Propert");
        studentFiles = (Map<?, ?>) setup.get("files");
    }

    /** Takes the submission's classes, or those of its probe in their place. */
    void load(Map<?, ?> setup) {
        Map<String, byte[]> decoded = new HashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) setup.get("classes")).entrySet()) {
            byte[] bytes = Base64.getDecoder().decode((String) entry.getValue());
            decoded.put((String) entry.getKey(), bytes);
        }
        classes = decoded;
        Map<?, ?> probe = (Map<?, ?>) setup.get("probe");
        isProbe = probe != null;
        if (isProbe) {
            Probe.prepare((Long) probe.get("sites"), (Long) probe.get("steps"));
        }
    }

    boolean isProbe() {
        return isProbe;
    }

    /** Whether it names a method that reaches the system properties, which are slow to compare. */
    boolean usesProperties() {
        return usesProperties;
    }

    /** Whether any class file holds this text, as it does the name of all that it uses. */
    boolean names(String text) {
        for (String className : classes.keySet()) {
            if (names(className, text)) {
                return true;
            }
        }
        return false;
    }

    private boolean names(String className, String text) {
        return new String(classes.get(className), StandardCharsets.ISO_8859_1).contains(text);
    }

    /** A class file, or null for a class that is not the submission's. */
    byte[] bytes(String className) {
        return classes.get(className);
    }

    /** The innermost file and line that the student wrote, or null. */
    Object place(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (isWritten(frame)) {
                return List.of(studentFiles.get(frame.getFileName()), frame.getLineNumber());
            }
        }
        return null;
    }

    /** The first line among the calls that filled the stack. Its very top is a matter of chance. */
    Object recursion(StackTraceElement[] stack) {
        StackTraceElement first = null;
        for (int i = stack.length / 2; i < stack.length; i++) {
            if (isWritten(stack[i])
                    && (first == null || stack[i].getLineNumber() < first.getLineNumber())) {
                first = stack[i];
            }
        }
        return place(first == null ? stack : new StackTraceElement[] {first});
    }

    private boolean isWritten(StackTraceElement frame) {
        return studentFiles.containsKey(frame.getFileName())
                && classes.containsKey(frame.getClassName());
    }

    /** The outermost of the submission's classes whose static initialiser runs, or null. */
    String initialising(StackTraceElement[] stack) {
        for (int i = stack.length - 1; i >= 0; i--) {
            String name = stack[i].getClassName();
            if (stack[i].getMethodName().equals("<clinit>") && classes.containsKey(name)) {
                return name;
            }
        }
        return null;
    }

    /** Whether the JDK is setting itself up, as at the first lambda or String.format. */
    boolean isWarming(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (classes.containsKey(frame.getClassName())) {
                return false;
            }
            String method = frame.getMethodName();
            if (method.equals("<clinit>")
                    || method.equals("loadClass")
                    || frame.getClassName().equals("java.lang.invoke.MethodHandleNatives")) {
                return true;
            }
        }
        return false;
    }

    /** One copy of the submission's classes. It serves scenarios for as long as it is like new. */
    static final class Loader extends ClassLoader {
        /** What each member of the API stands for in this copy. */
        final Map<Member, Executable[]> resolved = new HashMap<>();

        private final Code code;
        private final List<Class<?>> unjudged = new CopyOnWriteArrayList<>();
        private final Map<Class<?>, Statics> watched = new HashMap<>();
        private boolean spoilt;
        /** Not once an initialiser has run late: it may have kept what a scenario had changed. */
        private boolean mayUndo = true;

        Loader(Code code) {
            super(ClassLoader.getPlatformClassLoader());
            this.code = code;
        }

        /** The assignment's jars lie on the class path, after the grader's own. */
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("levelgrader.")
                    ? super.findClass(name)
                    : ClassLoader.getSystemClassLoader().loadClass(name);
        }

        /** The submission's classes come first, which saves a fruitless search of the JDK. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            byte[] bytes = code.bytes(name);
            if (bytes == null) {
                boolean isSwitches = code.isProbe && name.equals(Probe.class.getName());
                return isSwitches ? Probe.class : super.loadClass(name, resolve);
            }
            Class<?> type = findLoadedClass(name);
            if (type == null) {
                type = defineClass(name, bytes, 0, bytes.length);
                unjudged.add(type);
            }
            return type;
        }

        /**
         * Runs a class's static initialisers, and notes the state in which they leave it. A class
         * that was loaded before now may have been used, so its first state is no longer known.
         */
        Class<?> initialise(String name) throws ClassNotFoundException {
            List<Class<?>> earlier = List.copyOf(unjudged);
            Class<?> initialised = Class.forName(name, true, this);
            for (Class<?> type = initialised; isOwn(type); type = type.getSuperclass()) {
                if (!type.isEnum() && !earlier.contains(type) && unjudged.remove(type)) {
                    mayUndo &= earlier.isEmpty() && resolved.isEmpty()
                            || !code.names(type.getName(), "<clinit>");
                    watched.put(type, new Statics(type));
                }
            }
            return initialised;
        }

        void spoil() {
            spoilt = true;
        }

        /** Sets the static state back. False wherever it cannot be proved to be like new. */
        boolean renew() {
            while (!spoilt && !unjudged.isEmpty()) {
                Class<?> type = unjudged.remove(0);
                spoilt = !Statics.hasNone(type);
                mayUndo &= type.isEnum() || type.isSynthetic()
                        || !code.names(type.getName(), "<clinit>");
            }
            for (Statics statics : watched.values()) {
                spoilt = spoilt || !statics.isAsNew(mayUndo);
            }
            return !spoilt;
        }

        private boolean isOwn(Class<?> type) {
            return type != null && type.getClassLoader() == this;
        }
    }
}
