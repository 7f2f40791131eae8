package io.throng.quiz;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What an operator may set, as with {@code --set question-time=20s}.
 *
 * @param database where the accounts are kept. Without it they are in a temporary folder, which a clean stop deletes.
 * @param doorTo the other world's gateway, as {@code host:port}. Without it this world has no door.
 * @param doorKey the other world's token keys
 * @param retiredVersions the versions of the client that may no longer join
 */
record Settings(
        Place map,
        Duration questionTime,
        Optional<Path> database,
        Optional<String> doorTo,
        Path doorKey,
        List<String> retiredVersions) {
    static final Settings DEFAULT = new Settings(
            Place.STUDIO,
            Duration.ofSeconds(12),
            Optional.empty(),
            Optional.empty(),
            Path.of(System.getProperty("user.home"), ".throng", "token.key"),
            List.of());

    Settings {
        if (questionTime.toSeconds() < 1) {
            throw new IllegalArgumentException("give the players a second or more");
        }
    }

    enum Place {
        LOBBY,
        STUDIO;

        /** The name of its sublevel, and of the world that runs it. */
        String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        Place other() {
            return this == LOBBY ? STUDIO : LOBBY;
        }
    }
}
