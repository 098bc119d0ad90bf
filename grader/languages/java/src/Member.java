package levelgrader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A constructor or method of the API, and the submission's overloads that stand for it. */
final class Member {
    private final String owner;
    private final String name;
    private final List<?> overloads;
    private final boolean constructor;
    private final List<?> names;
    private final List<Declared> params = new ArrayList<>();
    final Declared returns;
    /** These are the keys of the API that protocol.py leaves to the host. */
    private final List<?> defaults;
    private final List<?> changes;
    private final List<?> keeps;
    private final boolean hashed;
    private final boolean lazy;

    /** Each overload is its declaring class followed by its parameter types. */
    Member(Map<?, ?> described) {
        owner = (String) described.get("class");
        name = (String) described.get("name");
        overloads = (List<?>) described.get("overloads");
        constructor = name.equals("<init>");
        names = (List<?>) described.get("names");
        for (Object param : (List<?>) described.get("params")) {
            params.add(new Declared((List<?>) param));
        }
        returns = new Declared((List<?>) described.get("returns"));
        defaults = (List<?>) described.get("defaults");
        changes = (List<?>) described.get("changes");
        keeps = (List<?>) described.get("keeps");
        hashed = (Boolean) described.get("hashed");
        lazy = (Boolean) described.get("lazy");
    }

    /** A call's arguments, and the defaults of those that it leaves out. */
    List<?> withDefaults(List<?> args) {
        int missing = Math.max(0, Math.min(params.size() - args.size(), defaults.size()));
        List<Object> all = new ArrayList<>(args);
        all.addAll(defaults.subList(defaults.size() - missing, defaults.size()));
        return all;
    }

    /** The present values of the arguments that must not be changed. */
    List<Object> kept(Choice choice, long limit) throws ReflectiveOperationException {
        return read(keeps, choice, limit);
    }

    /** `before` is what `kept` gave before the call. */
    Object reply(Choice choice, Object receiver, Object result, List<Object> before, long limit)
            throws ReflectiveOperationException {
        if (lazy && result != null
                && (result instanceof Collection || result.getClass().isArray())) {
            return Results.opaque("a ready-made collection, not an iterator");
        }
        Object reply = constructor ? null : Results.returned(result, returns, limit);
        List<Object> after = kept(choice, limit);
        for (int i = 0; i < after.size(); i++) {
            if (!Objects.equals(unordered(before.get(i)), unordered(after.get(i)))) {
                return Map.of("broke",
                        "changed its argument " + keeps.get(i) + ", which must stay as it was");
            }
        }
        if (hashed && Boolean.TRUE.equals(result) && choice.args.length == 1
                && Objects.hashCode(receiver) != Objects.hashCode(choice.args[0])) {
            return Map.of("broke", "found two objects equal, but their hashCode() differs");
        }
        if (changes.isEmpty()) {
            return reply;
        }
        List<Object> parts = read(changes, choice, limit);
        if (!returns.name.equals("void")) {
            parts.add(0, reply);
        }
        for (Object part : parts) {
            if (Results.isOpaque(part)) {
                return part;
            }
        }
        return parts.size() == 1 ? parts.get(0) : parts;
    }

    /** Equal for two values that differ only in the order of a map. */
    private static Object unordered(Object plain) {
        if (plain instanceof Map && !Results.isOpaque(plain)) {
            return new HashSet<>((List<?>) unordered(((Map<?, ?>) plain).get("map")));
        } else if (!(plain instanceof List)) {
            return plain;
        }
        List<Object> items = new ArrayList<>();
        for (Object item : (List<?>) plain) {
            items.add(unordered(item));
        }
        return items;
    }

    private List<Object> read(List<?> wanted, Choice choice, long limit)
            throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Object each : wanted) {
            int place = names.indexOf(each);
            Object value = choice.args[place];
            // To read an iterator would use it up.
            boolean isWalked = params.get(place).has("iterator") && !(value instanceof Iterable);
            values.add(Results.returned(value, isWalked ? Declared.ANY : params.get(place), limit));
        }
        return values;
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
    Choice choose(Code.Loader loader, List<?> args, Map<String, Object> bound)
            throws ReflectiveOperationException {
        Executable[] candidates = loader.resolved.get(this);
        for (int i = 0; ; i++) {
            try {
                Executable target = candidates[i];
                return new Choice(target, Arguments.convert(args, target, params, bound, loader));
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
