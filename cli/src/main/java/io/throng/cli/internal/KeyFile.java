package io.throng.cli.internal;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.settings.SetupException;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import picocli.CommandLine.Option;

/** The token key on disk: one line of Base64, made on first use and readable only by its owner. */
final class KeyFile {
    private static final int MAX_FILE_BYTES = 1024;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "The key that seals connect tokens. It is made on first use.")
    Path path = Path.of(System.getProperty("user.home"), ".throng", "token.key");

    TokenKey load() {
        try {
            if (!Files.exists(path)) {
                create();
            }
            if (!Files.isRegularFile(path)) {
                throw new SetupException(path + " is not a file; give --key-file the name of one");
            }
            if (Files.size(path) > MAX_FILE_BYTES) {
                throw new IllegalArgumentException();
            }
            if (isPosix()
                    && !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                            .endsWith("------")) {
                throw new SetupException("other users can get at the key in " + path + "; run 'chmod 600' on it");
            }
            return new TokenKey(
                    Base64.getDecoder().decode(Files.readString(path).replaceAll("[\\s\\uFEFF]", "")));
        } catch (SetupException e) {
            throw e;
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw new SetupException(
                    path + " is not a token key, which is 32 bytes in Base64; restore it, or name a new --key-file", e);
        } catch (IOException e) {
            throw new SetupException("cannot use the key file " + path + " (" + e + "); name another --key-file", e);
        }
    }

    /** Two processes may both be first. Linking a finished file into place lets exactly one win. */
    private void create() throws IOException {
        Path folder = requireNonNull(path.toAbsolutePath().getParent());
        Files.createDirectories(folder);
        byte[] key = new byte[TokenKey.BYTES];
        new SecureRandom().nextBytes(key);
        // A temporary file is its owner's alone from the start.
        Path draft = Files.createTempFile(folder, "token", ".tmp");
        try {
            Files.writeString(
                    draft,
                    Base64.getEncoder().encodeToString(key) + "\n",
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SYNC);
            Files.createLink(path, draft);
        } catch (FileAlreadyExistsException e) {
            // The other one won, and its key is as good.
        } finally {
            Files.delete(draft);
        }
    }

    private boolean isPosix() {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
