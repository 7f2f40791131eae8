package io.throng.loadtest.internal.scenario;

import io.throng.client.Bot;
import io.throng.model.GameMode;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's game, which a load test runs in place of the arena.
 *
 * @param level null for the game's own
 */
public record OwnGame(
        Path jar,
        Supplier<GameMode> games,
        Supplier<Bot> bots,
        @Nullable Path level) {
    /** Runs a constructor that takes nothing. */
    public static <T> T create(Class<? extends T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new SetupException(
                    "cannot create " + type.getName() + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    public Source source() {
        return new Source(jar, games.get().getClass().getName(), level);
    }

    /** Where another process finds the game. */
    public record Source(
            Path jar, String className, @Nullable Path level) {
        /** The class loader lives as long as the process. */
        public GameMode load() {
            try {
                var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, GameMode.class.getClassLoader());
                return create(loader.loadClass(className).asSubclass(GameMode.class));
            } catch (IOException | ClassNotFoundException e) {
                throw new SetupException(jar + " has changed since the load test began (" + e + "); run it again", e);
            }
        }
    }
}
