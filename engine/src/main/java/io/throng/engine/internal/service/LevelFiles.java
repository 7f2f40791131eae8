package io.throng.engine.internal.service;

import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.levels.LevelText;
import io.throng.model.GameMode;
import io.throng.toml.internal.Toml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Fetches the text of a game's level file. */
public final class LevelFiles {
    private static final int MAX_BYTES = 64 << 20;

    private LevelFiles() {}

    /** Reads {@code file}, or the game's own level file if {@code file} is null. */
    public static LevelText read(GameMode game, @Nullable Path file) {
        String source = file != null ? file.toString() : game.levelFile().orElse(null);
        if (source == null) {
            return LevelText.NONE;
        }
        try (InputStream in =
                file != null ? Files.newInputStream(file) : game.getClass().getResourceAsStream(source)) {
            if (in == null) {
                throw new SetupException("the level file " + source + " is not among the resources beside "
                        + game.getClass().getName() + "; put it there, or start its name with / to look from the root");
            }
            return new LevelText(source, Toml.readText(source, in, MAX_BYTES));
        } catch (IOException e) {
            throw new SetupException("cannot read the level file " + source + " (" + e + "); check the path", e);
        }
    }
}
