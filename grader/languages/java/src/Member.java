package levelgrader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A constructor or method of the API, and the submission's overloads that stand for it. */
final class Member {
    private final String owner;
    private final String name;
    private final List<?> overloads;
    private final boolean constructor;

    /** Each overload is its declaring class followed by its parameter types. */
    Member(Map<?, ?> described) {
        owner = (String) described.get("class");
        name = (String) described.get("name");
        overloads = (List<?>) described.get("overloads");
        constructor = name.equals("<init>");
    }

    boolean isConstructor() {
        return constructor;
    }

    /** Initialises the class as the first call would, and finds the overloads in it. */
    Executable[] resolve(Code.Loader loader) throws ReflectiveOperationException {
        loader.initialise(owner);
        Executable[] found = new Executable[overloads.size()];
        for (int i = 0; i < found.length; i++) {
            List<?> overload = (List<?>) overloads.get(i);
            Class<?> declaring = loader.loadClass((String) overload.get(0));
            found[i] = find(declaring, overload.subList(1, overload.size()));
            found[i].trySetAccessible();
        }
        return found;
    }

    /** The first overload that takes the arguments. */
    Choice choose(Code.Loader loader, List<?> args, Map<String, Object> bound) {
        Executable[] candidates = loader.resolved.get(this);
        for (int i = 0; ; i++) {
            try {
                return new Choice(candidates[i], Arguments.convert(args, candidates[i], bound));
            } catch (IllegalArgumentException mismatch) {
                if (i + 1 == candidates.length) {
                    throw mismatch;
                }
            }
        }
    }

    Object invoke(Code.Loader loader, Choice choice, Object receiver)
            throws ReflectiveOperationException {
        Executable target = choice.target;
        Object[] args = choice.args;
        if (target instanceof Constructor) {
            return ((Constructor<?>) target).newInstance(args);
        }
        if (Modifier.isStatic(target.getModifiers())) {
            return ((Method) target).invoke(null, args);
        }
        if (receiver == null) {
            // The student left out `static`, which has been reported.
            Constructor<?> plain = loader.loadClass(owner).getDeclaredConstructor();
            plain.setAccessible(true);
            return ((Method) target).invoke(plain.newInstance(), args);
        }
        if (!target.getDeclaringClass().isInstance(receiver)) {
            throw new ClassCastException(Results.describe(receiver) + " is no "
                    + target.getDeclaringClass().getSimpleName());
        }
        return ((Method) target).invoke(receiver, args);
    }

    private Executable find(Class<?> declaring, List<?> params) throws NoSuchMethodException {
        for (Executable each : isConstructor()
                ? declaring.getDeclaredConstructors()
                : declaring.getDeclaredMethods()) {
            boolean named = isConstructor() || each.getName().equals(name);
            if (named && !each.isSynthetic() && parameterNames(each).equals(params)) {
                return each;
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static List<String> parameterNames(Executable executable) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : executable.getParameterTypes()) {
            names.add(type.getTypeName());
        }
        return names;
    }

    /** An overload, and the arguments as it declares them. */
    static final class Choice {
        private final Executable target;
        private final Object[] args;

        private Choice(Executable target, Object[] args) {
            this.target = target;
            this.args = args;
        }
    }
}
