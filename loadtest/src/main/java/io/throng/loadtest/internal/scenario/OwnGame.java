package io.throng.loadtest.internal.scenario;

import io.throng.base.internal.text.SetupException;
import io.throng.client.Bot;
import io.throng.model.GameMode;
import io.throng.model.internal.settings.GameSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's game, which a load test runs in place of the arena.
 *
 * @param level null for the game's own
 * @param settings the game's own settings, each as {@code KEY=VALUE}
 */
public record OwnGame(
        Path jar,
        Supplier<GameMode> games,
        Supplier<Bot> bots,
        @Nullable Path level,
        List<String> settings) {
    /** Runs a constructor that takes nothing. */
    public static <T> T create(Class<? extends T> type) {
        return GameLoader.within(type.getClassLoader(), () -> construct(type));
    }

    private static <T> T construct(Class<? extends T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new SetupException(
                    "cannot create " + type.getName() + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    public Source source() {
        return new Source(jar, games.get().getClass().getName(), level, settings);
    }

    /** Where another process finds the game. */
    public record Source(
            Path jar, String className, @Nullable Path level, List<String> settings) {
        public GameSettings gameSettings() {
            return GameSettings.NONE.withFlags("--set", settings);
        }

        /** Loads the game. Its class loader becomes the context class loader of this thread, and of any that this thread starts. */
        public GameMode load() {
            try {
                ClassLoader loader = GameLoader.open(jar);
                Thread.currentThread().setContextClassLoader(loader);
                return create(loader.loadClass(className).asSubclass(GameMode.class));
            } catch (IOException | ClassNotFoundException e) {
                throw new SetupException(jar + " has changed since the load test began (" + e + "); run it again", e);
            }
        }
    }
}
