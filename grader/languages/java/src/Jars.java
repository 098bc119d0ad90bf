package levelgrader;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** The class path of one compilation. Each jar is indexed once for all of them. */
final class Jars {
    private static final Map<Object, Map<String, List<JavaFileObject>>> INDEXES = new HashMap<>();
    private static final String SUFFIX = ".class";

    private final List<Map<String, List<JavaFileObject>>> indexes = new ArrayList<>();

    Jars(List<?> paths) throws IOException {
        for (Object path : paths == null ? List.of() : paths) {
            if (!INDEXES.containsKey(path)) {
                INDEXES.put(path, index(new ZipFile((String) path)));
            }
            indexes.add(INDEXES.get(path));
        }
    }

    List<JavaFileObject> list(String packageName) {
        List<JavaFileObject> found = new ArrayList<>();
        for (Map<String, List<JavaFileObject>> index : indexes) {
            found.addAll(index.getOrDefault(packageName, List.of()));
        }
        return found;
    }

    private static Map<String, List<JavaFileObject>> index(ZipFile jar) {
        Map<String, List<JavaFileObject>> packages = new HashMap<>();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().endsWith(SUFFIX) && !entry.getName().contains("-")) {
                Entry file = new Entry(jar, entry);
                String name = file.getName();
                String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
                packages.computeIfAbsent(packageName, key -> new ArrayList<>()).add(file);
            }
        }
        return packages;
    }

    /** Its name is the binary name of its class. */
    static final class Entry extends SimpleJavaFileObject {
        private static final URI NOWHERE = URI.create("memory:/jar");

        private final ZipFile jar;
        private final ZipEntry entry;

        Entry(ZipFile jar, ZipEntry entry) {
            super(NOWHERE, Kind.CLASS);
            this.jar = jar;
            this.entry = entry;
        }

        @Override
        public String getName() {
            String path = entry.getName();
            return path.substring(0, path.length() - SUFFIX.length()).replace('/', '.');
        }

        @Override
        public InputStream openInputStream() throws IOException {
            return jar.getInputStream(entry);
        }
    }
}
