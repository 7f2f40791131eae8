package io.throng.tokens.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.protocol.internal.seal.TokenKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last valid keys that a file held. Any thread may call {@link #get}, which does no I/O. */
public final class KeyWatch implements Supplier<TokenKey> {
    private static final Logger LOG = LoggerFactory.getLogger(KeyWatch.class);

    private final Path file;
    private volatile @Nullable TokenKey key;
    private String text = "";
    private @Nullable String problem;

    /** Throws if the file is missing or damaged. */
    public KeyWatch(Path file) {
        this(file, KeyFiles.read(file));
    }

    private KeyWatch(Path file, List<byte[]> keys) {
        this.file = file;
        if (!keys.isEmpty()) {
            take(keys);
        }
    }

    /** Watches a file that may not exist yet. The watch has no keys until a {@link #refresh} finds some. */
    public static KeyWatch whenMade(Path file) {
        return new KeyWatch(file, List.of());
    }

    public Optional<TokenKey> present() {
        return Optional.ofNullable(key);
    }

    @Override
    public TokenKey get() {
        return present().orElseThrow();
    }

    /** Reads the file again. If the file is missing or damaged, this logs one warning and keeps the old keys. */
    public synchronized void refresh() {
        if (key == null && !Files.exists(file)) {
            return;
        }
        try {
            List<byte[]> keys = KeyFiles.read(file);
            problem = null;
            if (!KeyText.format(keys).equals(text)) {
                take(keys);
                LOG.info("Took {} token keys from {}", keys.size(), file);
            }
        } catch (SetupException e) {
            if (!Objects.equals(e.getMessage(), problem)) {
                problem = e.getMessage();
                LOG.warn("Ignoring the token key file: {}", problem);
            }
        }
    }

    private void take(List<byte[]> keys) {
        text = KeyText.format(keys);
        key = new TokenKey(keys);
    }
}
