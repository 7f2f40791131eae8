package io.throng.admin.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.SetupException;
import io.throng.tokens.internal.KeyFiles;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The bearer secret of the admin routes. Every key in the file is accepted, so the file can be rotated as token keys
 * are. Thread-safe.
 */
public final class AdminKey {
    private static final Logger LOG = LoggerFactory.getLogger(AdminKey.class);
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +([A-Za-z0-9+/]{43}=?)");

    private final Path file;
    private volatile List<byte[]> keys;
    private boolean hasComplained;

    /** Makes the file if there is none. */
    public AdminKey(Path file) {
        this.file = file;
        KeyFiles.createIfMissing(file);
        keys = KeyFiles.read(file);
    }

    /** Reads the file again. If the file is missing or damaged, this logs one warning and keeps the old keys. */
    public synchronized void refresh() {
        try {
            keys = KeyFiles.read(file);
            hasComplained = false;
        } catch (SetupException e) {
            if (!hasComplained) {
                LOG.warn("Keeping the present admin keys: {}", e.getMessage());
            }
            hasComplained = true;
        }
    }

    /** Compares in constant time, so that the response time reveals nothing about the keys. */
    boolean accepts(@Nullable String authorization) {
        Matcher bearer = BEARER.matcher(authorization == null ? "" : authorization.strip());
        if (!bearer.matches()) {
            return false;
        }
        byte[] given = Base64.getDecoder().decode(bearer.group(1).getBytes(UTF_8));
        boolean isKnown = false;
        for (byte[] key : keys) {
            isKnown |= MessageDigest.isEqual(given, key);
        }
        return isKnown;
    }
}
