package io.throng.cli.internal;

import io.throng.model.GameMode;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Finds the game in a jar: its one public {@link GameMode} with a public constructor that takes nothing. */
final class GameJar {
    private GameJar() {}

    /** {@code className} chooses among several. The class loader lives as long as the process. */
    static GameMode load(Path jar, @Nullable String className) {
        List<String> unloadable = new ArrayList<>();
        List<Class<?>> games;
        try (var file = new JarFile(jar.toFile())) {
            var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, GameMode.class.getClassLoader());
            games = file.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .map(name ->
                            name.substring(0, name.length() - ".class".length()).replace('/', '.'))
                    .filter(name -> className == null || name.equals(className))
                    .flatMap(name -> asGame(name, loader, unloadable))
                    .toList();
        } catch (IOException e) {
            throw new SetupException("cannot read --game " + jar + " as a jar (" + e + "); check the path", e);
        }
        if (games.isEmpty()) {
            throw new SetupException(jar + " has no public GameMode" + (className == null ? "" : " named " + className)
                    + " with a public constructor that takes nothing"
                    + (unloadable.isEmpty() ? "; add one" : "; one class did not load: " + unloadable.get(0)));
        }
        if (games.size() > 1) {
            throw new SetupException(jar + " has several games, "
                    + games.stream().map(Class::getName).sorted().toList() + "; choose one with --game-mode");
        }
        try {
            return (GameMode) games.get(0).getConstructor().newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new SetupException(
                    "cannot create " + games.get(0).getName() + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    private static Stream<Class<?>> asGame(String name, ClassLoader loader, List<String> unloadable) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            boolean isGame = GameMode.class.isAssignableFrom(type)
                    && Modifier.isPublic(type.getModifiers())
                    && !Modifier.isAbstract(type.getModifiers())
                    && Arrays.stream(type.getConstructors())
                            .anyMatch(constructor -> constructor.getParameterCount() == 0);
            return isGame ? Stream.of(type) : Stream.empty();
        } catch (ClassNotFoundException | LinkageError e) {
            // A client-only class may need a library that the server lacks.
            unloadable.add(e.toString());
            return Stream.empty();
        }
    }
}
