package levelgrader;

import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** One copy of the submission's classes. It serves scenarios for as long as it is like new. */
final class Loader extends ClassLoader {
    /** What each member of the API stands for in this copy. */
    final Map<Member, Executable[]> resolved = new HashMap<>();

    private final Code code;
    private final List<Class<?>> unjudged = new CopyOnWriteArrayList<>();
    private final Map<Class<?>, Statics> watched = new HashMap<>();
    private boolean spoilt;

    Loader(Code code) {
        super(ClassLoader.getPlatformClassLoader());
        this.code = code;
    }

    /** The submission's classes come first, which saves a fruitless search of the JDK. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] bytes = code.bytes(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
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
                watched.put(type, new Statics(type));
            }
        }
        return initialised;
    }

    void spoil() {
        spoilt = true;
    }

    /** False wherever that cannot be proved. */
    boolean isLikeNew() {
        while (!spoilt && !unjudged.isEmpty()) {
            spoilt = !Statics.hasNone(unjudged.remove(0));
        }
        for (Statics statics : watched.values()) {
            spoilt = spoilt || !statics.isUnchanged();
        }
        return !spoilt;
    }

    private boolean isOwn(Class<?> type) {
        return type != null && type.getClassLoader() == this;
    }
}
