package dev.statekit.workshop.answer;

import dev.statekit.specs.NotStarted;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Loads an answer's classes. Of the kit's own, it offers them only the lesson API: no model, check or harness. */
final class AnswerLoader extends URLClassLoader {
    private static final ClassLoader KIT = AnswerLoader.class.getClassLoader();
    private static final String API_CLASS = fileOf(NotStarted.class.getName());
    private static final String API = String.valueOf(KIT.getResource(API_CLASS)).replace(API_CLASS, "");

    AnswerLoader(Path classes) throws IOException {
        super(new URL[] {classes.toUri().toURL()}, getPlatformClassLoader());
    }

    static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    static boolean hides(String file) {
        URL kits = file.contains("statekit") ? KIT.getResource(file) : null;
        return kits != null && !kits.toString().startsWith(API);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return super.findResource(fileOf(name)) != null || hides(fileOf(name))
                ? super.findClass(name)
                : KIT.loadClass(name);
    }

    @Override
    public @Nullable URL findResource(String file) {
        URL own = super.findResource(file);
        return own != null || hides(file) ? own : KIT.getResource(file);
    }

    /** Offers the whole kit and the answer, since Spark's executors deserialize functions of both. */
    ClassLoader withKit() {
        return new ClassLoader(KIT) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return findResource(fileOf(name)) == null ? super.findClass(name) : AnswerLoader.this.loadClass(name);
            }

            @Override
            protected @Nullable URL findResource(String file) {
                return AnswerLoader.super.findResource(file);
            }

            @Override
            protected Enumeration<URL> findResources(String file) throws IOException {
                return AnswerLoader.this.findResources(file);
            }
        };
    }
}
