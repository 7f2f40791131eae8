package io.throng.tokens.internal;

import io.throng.model.internal.settings.SetupException;
import io.throng.protocol.internal.seal.TokenKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys that a file last held. Getting them touches no disk, and any thread may. */
public final class KeyWatch implements Supplier<TokenKey> {
    private static final Logger LOG = LoggerFactory.getLogger(KeyWatch.class);

    private final Path file;
    private volatile TokenKey key;
    private String text;
    private @Nullable String problem;

    public KeyWatch(Path file) {
        this.file = file;
        List<byte[]> keys = KeyFiles.read(file);
        text = KeyText.format(keys);
        key = new TokenKey(keys);
    }

    @Override
    public TokenKey get() {
        return key;
    }

    /** Reads the file again. One that is missing or damaged is reported once, and the keys stay as they were. */
    public synchronized void refresh() {
        try {
            List<byte[]> keys = KeyFiles.read(file);
            problem = null;
            if (!KeyText.format(keys).equals(text)) {
                text = KeyText.format(keys);
                key = new TokenKey(keys);
                LOG.info("Took {} token keys from {}", keys.size(), file);
            }
        } catch (SetupException e) {
            if (!Objects.equals(e.getMessage(), problem)) {
                problem = e.getMessage();
                LOG.warn("Keeping the present token keys: {}", problem);
            }
        }
    }
}
