package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.client.Bot;
import io.throng.loadtest.internal.scenario.GameLoader;
import io.throng.loadtest.internal.scenario.OwnGame;
import io.throng.model.GameMode;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A game's jar, which has been checked against this release. Its class loader lives as long as the process. */
final class GameJar {
    private static final String VERSION_ATTRIBUTE = "Throng-Version";
    private static final Pattern RELEASE = Pattern.compile("(\\d{1,4})\\.(\\d{1,4}).*");

    private final Path path;
    private final List<Class<?>> classes = new ArrayList<>();
    private final List<Throwable> unloadable = new ArrayList<>();

    private GameJar(Path path) {
        this.path = path;
    }

    static GameJar open(Path path) {
        var jar = new GameJar(path);
        try (var file = new JarFile(path.toFile())) {
            jar.checkRelease(file.getManifest());
            ClassLoader loader = GameLoader.open(path);
            for (JarEntry entry : Collections.list(file.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.contains("-")) {
                    jar.load(
                            name.substring(0, name.length() - ".class".length()).replace('/', '.'), loader);
                }
            }
        } catch (IOException e) {
            throw new SetupException("cannot read --game " + path + " as a jar (" + e + "); check the path", e);
        }
        return jar;
    }

    /** Returns a factory of the jar's {@code GameMode}. If the jar has several, {@code className} chooses one. */
    Supplier<GameMode> games(@Nullable String className) {
        Supplier<GameMode> games = find(GameMode.class, className, "--game-mode");
        try {
            GameMode game = games.get();
            GameLoader.within(game.getClass().getClassLoader(), () -> ActorClasses.of(game));
        } catch (LinkageError e) {
            if (GameGuard.isFromOtherRelease(e)) {
                throw incompatible("it uses what this one does not have (" + e.getMessage() + ")");
            }
            throw new SetupException(
                    path + " cannot declare its actors: " + Objects.requireNonNullElse(e.getCause(), e)
                            + "; check that it holds all of its classes, and the libraries that they use",
                    e);
        }
        return games;
    }

    Supplier<Bot> bots(@Nullable String className) {
        return find(Bot.class, className, "--bot");
    }

    private void load(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if ((GameMode.class.isAssignableFrom(type) || Bot.class.isAssignableFrom(type))
                    && Modifier.isPublic(type.getModifiers())
                    && !Modifier.isAbstract(type.getModifiers())
                    && Arrays.stream(type.getConstructors()).anyMatch(each -> each.getParameterCount() == 0)) {
                classes.add(type);
            }
        } catch (ClassNotFoundException | LinkageError e) {
            // A client-only class may need a library that the server lacks.
            unloadable.add(e);
        }
    }

    /**
     * Refuses a jar built against a later release. Only the first two numbers count, since a patch release adds no API.
     */
    private void checkRelease(@Nullable Manifest manifest) {
        String theirs = manifest == null ? null : manifest.getMainAttributes().getValue(VERSION_ATTRIBUTE);
        if (theirs != null && majorAndMinor(theirs) > majorAndMinor(Installation.version())) {
            throw incompatible("its manifest says " + theirs + ", which is later");
        }
    }

    private int majorAndMinor(String release) {
        Matcher parts = RELEASE.matcher(release.strip());
        if (!parts.matches()) {
            throw new SetupException(path + " has '" + release + "' for the " + VERSION_ATTRIBUTE
                    + " in its manifest; use a release's number, such as " + Installation.version());
        }
        return Integer.parseInt(parts.group(1)) * 10_000 + Integer.parseInt(parts.group(2));
    }

    private SetupException incompatible(String cause) {
        return new SetupException(path + " was built against a release that Throng " + Installation.version()
                + " is not compatible with: " + cause + "; run it with that release, or build it against this one");
    }

    private <T> Supplier<T> find(Class<T> kind, @Nullable String className, String flag) {
        List<Class<?>> all = classes.stream().filter(kind::isAssignableFrom).toList();
        List<Class<?>> found = all.stream()
                .filter(type -> className == null
                        || type.getName().equals(className)
                        || type.getSimpleName().equals(className))
                .toList();
        if (found.isEmpty() && !all.isEmpty()) {
            throw new SetupException(
                    flag + " is " + className + ", but " + path + " has " + names(all) + "; name one of those");
        }
        if (found.isEmpty() && unloadable.stream().anyMatch(UnsupportedClassVersionError.class::isInstance)) {
            int java = Runtime.version().feature();
            throw new SetupException(path + " was compiled for a newer Java than this one, " + java
                    + "; run Throng on that, or compile with --release " + java);
        }
        if (found.isEmpty()) {
            throw new SetupException(path + " has no public " + kind.getSimpleName()
                    + " with a public constructor that takes nothing"
                    + (unloadable.isEmpty()
                            ? "; add a class that implements " + kind.getName()
                            : "; one class did not load: " + unloadable.get(0)));
        }
        if (found.size() > 1) {
            throw new SetupException(path + " has several of " + kind.getSimpleName() + ", " + names(found)
                    + "; choose one with " + flag);
        }
        return () -> OwnGame.create(found.get(0).asSubclass(kind));
    }

    private static List<String> names(List<Class<?>> types) {
        return types.stream().map(Class::getName).sorted().toList();
    }
}
