package io.throng.loadtest.internal.scenario;

import io.throng.model.GameMode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads a game's jar. The game sees the JDK, Throng and SLF4J as this process has them, and for anything else only what is in its
 * jar. So its libraries never meet Throng's own.
 */
public final class GameLoader {
    private GameLoader() {}

    /** The class loader lives as long as the process. */
    public static ClassLoader open(Path jar) throws IOException {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, new Shared());
    }

    /**
     * Runs code with the game's as the context class loader, which is where libraries look for JDBC drivers and other services.
     * Any thread that the code starts keeps it.
     */
    public static <T> T within(ClassLoader loader, Supplier<T> code) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return code.get();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static final class Shared extends ClassLoader {
        private static final ClassLoader THRONG = GameMode.class.getClassLoader();

        Shared() {
            super("throng-shared", getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!isShared(name.replace('.', '/'))) {
                throw new ClassNotFoundException(name);
            }
            return THRONG.loadClass(name);
        }

        @Override
        protected @Nullable URL findResource(String name) {
            return isShared(name) ? THRONG.getResource(name) : null;
        }

        private static boolean isShared(String path) {
            return path.startsWith("io/throng/") || path.startsWith("org/slf4j/");
        }
    }
}
