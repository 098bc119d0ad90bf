package levelgrader;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/**
 * The module java.base as it stood in one release, from the JDK's own record, lib/ct.sym.
 *
 * <p>{@code --release} reads the same file, but indexes all its modules again for every
 * compilation, which takes as long as compiling does.
 */
final class BaseLibrary extends ForwardingJavaFileManager<JavaFileManager> {
    private static final String MODULE = "java.base";
    private static final String SUFFIX = ".sig";
    private static final URI NOWHERE = URI.create("memory:/library");

    private final Location base = StandardLocation.locationFor(MODULE);
    private final ZipFile record;
    private final Map<String, List<JavaFileObject>> packages = new HashMap<>();

    /** An entry is named like 9AB/java.base/java/lang/Math.sig, for the releases 9 to 11. */
    private BaseLibrary(JavaFileManager platform, File file, int release) throws IOException {
        super(platform);
        record = new ZipFile(file);
        char digit = Character.toUpperCase(Character.forDigit(release, Character.MAX_RADIX));
        for (Enumeration<? extends ZipEntry> all = record.entries(); all.hasMoreElements(); ) {
            String path = all.nextElement().getName();
            int slash = path.indexOf('/');
            if (path.startsWith(MODULE + "/", slash + 1)
                    && path.lastIndexOf(digit, slash) >= 0
                    && path.endsWith(SUFFIX)) {
                add(path, slash + MODULE.length() + 2);
            }
        }
    }

    /** Null where the record holds no such module, as for Java 8 or the JDK's own release. */
    static BaseLibrary open(JavaFileManager platform, int release) throws IOException {
        File file = new File(System.getProperty("java.home"), "lib/ct.sym");
        if (!file.isFile()) {
            return null;
        }
        BaseLibrary library = new BaseLibrary(platform, file, release);
        boolean declared = library.packages.containsKey(""); // module-info lies there.
        return declared && library.packages.containsKey("java.lang") ? library : null;
    }

    private void add(String path, int start) {
        String name = path.substring(start, path.length() - SUFFIX.length()).replace('/', '.');
        String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        if (!packages.containsKey(packageName)) {
            packages.put(packageName, new ArrayList<>());
        }
        packages.get(packageName).add(new Signature(path, name));
    }

    @Override
    public Iterable<Set<Location>> listLocationsForModules(Location location) {
        return location == StandardLocation.SYSTEM_MODULES ? List.of(Set.of(base)) : List.of();
    }

    @Override
    public String inferModuleName(Location location) {
        return MODULE;
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == base || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean deep) {
        boolean ours = location == base && kinds.contains(JavaFileObject.Kind.CLASS);
        return ours ? packages.getOrDefault(packageName, List.of()) : List.of();
    }

    @Override
    public JavaFileObject getJavaFileForInput(
            Location location, String className, JavaFileObject.Kind kind) {
        String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
        for (JavaFileObject file : list(location, packageName, Set.of(kind), false)) {
            if (file.getName().equals(className)) {
                return file;
            }
        }
        return null;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file.getName();
    }

    private final class Signature extends SimpleJavaFileObject {
        private final String path;
        private final String binaryName;
        private byte[] bytes;

        Signature(String path, String binaryName) {
            super(NOWHERE, Kind.CLASS);
            this.path = path;
            this.binaryName = binaryName;
        }

        @Override
        public String getName() {
            return binaryName;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            if (bytes == null) {
                try (InputStream in = record.getInputStream(record.getEntry(path))) {
                    bytes = in.readAllBytes();
                }
            }
            return new ByteArrayInputStream(bytes);
        }
    }
}
