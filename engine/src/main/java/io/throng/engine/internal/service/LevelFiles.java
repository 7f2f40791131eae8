package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.engine.internal.levels.LevelText;
import io.throng.model.GameMode;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fetches the text of a game's level file. */
public final class LevelFiles {
    private static final int MAX_BYTES = 64 << 20;

    private LevelFiles() {}

    /** {@code file} replaces the game's own. */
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
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new SetupException("the level file " + source + " is over " + (MAX_BYTES >> 20) + " MiB");
            }
            return new LevelText(source, decode(source, bytes));
        } catch (IOException e) {
            throw new SetupException("cannot read the level file " + source + " (" + e + "); check the path", e);
        }
    }

    private static String decode(String source, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            return UTF_8.newDecoder().decode(in).toString();
        } catch (CharacterCodingException e) {
            long line = 1
                    + IntStream.range(0, in.position())
                            .filter(i -> bytes[i] == '\n')
                            .count();
            throw new SetupException(source + ", line " + line + ": this is not UTF-8; save the file as that", e);
        }
    }
}
