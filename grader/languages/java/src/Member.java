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

    /** Each overload is its declaring class followed by its parameter types. */
    Member(Map<?, ?> described) {
        owner = (String) described.get("class");
        name = (String) described.get("name");
        overloads = (List<?>) described.get("overloads");
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    /** Initialises the class as the first call would, and finds the overloads in it. */
    Executable[] resolve(Loader loader) throws ReflectiveOperationException {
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

    /** Calls the first overload that takes the arguments. */
    Object call(Loader loader, Object receiver, List<?> args, Map<String, Object> bound)
            throws ReflectiveOperationException {
        Executable[] candidates = loader.resolved.get(this);
        for (int i = 0; ; i++) {
            Object[] converted;
            try {
                converted = Arguments.convert(args, candidates[i], bound);
            } catch (IllegalArgumentException mismatch) {
                if (i + 1 < candidates.length) {
                    continue;
                }
                throw mismatch;
            }
            return invoke(loader, candidates[i], receiver, converted);
        }
    }

    private Object invoke(Loader loader, Executable target, Object receiver, Object[] args)
            throws ReflectiveOperationException {
        if (target instanceof Constructor) {
            return ((Constructor<?>) target).newInstance(args);
        }
        if (Modifier.isStatic(target.getModifiers())) {
            return ((Method) target).invoke(null, args);
        }
        if (receiver == null) {
            // The student left out `static`, which has been reported.
            Constructor<?> constructor = loader.loadClass(owner).getDeclaredConstructor();
            constructor.setAccessible(true);
            return ((Method) target).invoke(constructor.newInstance(), args);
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
}
