package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.engine.internal.persistence.CheckpointFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * The file that holds a world's checkpoint. A lock file keeps other engines out. Only one thread at a time may use this
 * object.
 */
public final class CheckpointFile implements AutoCloseable {
    private static final int MAX_LINKS = 16;
    /**
     * The files that this process has locked. Closing a second channel on a lock file would release the lock, so this
     * set is checked before one is opened.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    final Path path;
    private FileChannel lock;
    private boolean isLockLost;

    /** Tells the locked file from a later one of the same name, where the file system can. */
    private @Nullable Object lockKey;

    private CheckpointFile(Path path, FileChannel lock) throws IOException {
        lockKey = keyOf(sibling(path, ".lock"));
        this.path = path;
        this.lock = lock;
    }

    /**
     * Returns empty only if there is no such file. A file that is unreadable, damaged or another world's causes a
     * {@link SetupException}.
     */
    public static Optional<Checkpoint> read(Path file, String world) {
        Checkpoint checkpoint;
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile() || attributes.size() > CheckpointFormat.MAX_BYTES) {
                throw new MalformedException(attributes.isRegularFile() ? "it is far too large" : "it is not a file");
            }
            checkpoint = CheckpointFormat.read(() -> Files.newInputStream(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new SetupException("cannot read the checkpoint " + file + " (" + e + "); check the path", e);
        } catch (MalformedException e) {
            throw new SetupException(
                    "cannot restore " + file + ": " + e.getMessage()
                            + "; it is untouched, so put back a copy, or move it away to start afresh",
                    e);
        }
        if (!checkpoint.world().equals(world)) {
            throw new SetupException(file + " is the checkpoint of the world '" + checkpoint.world()
                    + "', and this is '" + world + "'; give each world a file of its own");
        }
        return Optional.of(checkpoint);
    }

    static CheckpointFile lock(Path file) {
        try {
            Path path = resolve(file);
            if (HELD.add(path)) {
                FileChannel lock = null;
                boolean isLocked = false;
                try {
                    lock = FileChannel.open(sibling(path, ".lock"), CREATE, WRITE);
                    if (lock.tryLock() != null) {
                        // An engine that died while writing leaves its temporary file behind.
                        Files.deleteIfExists(sibling(path, ".tmp"));
                        var locked = new CheckpointFile(path, lock);
                        isLocked = true;
                        return locked;
                    }
                } finally {
                    if (!isLocked) {
                        CloseHelper.quietClose(lock);
                        HELD.remove(path);
                    }
                }
            }
        } catch (IOException e) {
            throw new SetupException(
                    "cannot keep a checkpoint at " + file + " (" + e + "); choose another place with --checkpoint", e);
        }
        throw new SetupException("another engine keeps its checkpoint in " + file
                + "; stop it, or choose another --checkpoint or --world");
    }

    /**
     * For an engine that has taken a world over. The old engine may have hung with the lock held, so this replaces the lock file. That
     * engine then finds that it has lost the lock before it would replace the checkpoint.
     */
    static CheckpointFile seize(Path file) throws IOException {
        Path path = resolve(file);
        if (!HELD.contains(path)) {
            Files.deleteIfExists(sibling(path, ".lock"));
        }
        return lock(file);
    }

    /** Whether the file is there, starts with this line and has the length that it gives. Someone may have deleted or replaced it. */
    boolean holds(String header) {
        try (InputStream in = Files.newInputStream(path)) {
            return new String(in.readNBytes(header.length()), US_ASCII).equals(header)
                    && Files.size(path) == CheckpointFormat.fileBytes(header);
        } catch (IOException e) {
            return false;
        }
    }

    /** Whenever this fails or the machine stops, the file holds either this checkpoint or what it held before. */
    void replace(Checkpoint checkpoint, String header) throws IOException {
        lockAgainIfDeleted();
        boolean isPosix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
        FileAttribute<?>[] ownerOnly = isPosix
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
        Path draft = sibling(path, ".tmp");
        Files.deleteIfExists(draft);
        try {
            try (FileChannel out = FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), ownerOnly)) {
                CheckpointFormat.write(checkpoint, header, Channels.newOutputStream(out));
                out.force(true);
            }
            lockAgainIfDeleted();
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        // The rename is durable only once the folder is synced. Windows cannot open a folder to do that.
        if (isPosix) {
            try (FileChannel folder = FileChannel.open(requireNonNull(path.getParent()), READ)) {
                folder.force(true);
            }
        }
    }

    /** The lock file stays, since removing it would let two engines lock different files of one name. */
    @Override
    public void close() {
        CloseHelper.quietClose(lock);
        HELD.remove(path);
    }

    /** Whoever deleted the checkpoint may have deleted its folder, and the lock file in it. Or another engine may have seized it. */
    private void lockAgainIfDeleted() throws IOException {
        isLockLost |=
                Files.notExists(sibling(path, ".lock")) || !Objects.equals(lockKey, keyOf(sibling(path, ".lock")));
        if (isLockLost) {
            Files.createDirectories(requireNonNull(path.getParent()));
            lock.close();
            lock = FileChannel.open(sibling(path, ".lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                throw new IOException("another engine has taken the file");
            }
            lockKey = keyOf(sibling(path, ".lock"));
            isLockLost = false;
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** Makes the folder, and follows links, which a rename would otherwise replace. */
    private static Path resolve(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS && Files.isSymbolicLink(path); links++) {
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        if (Files.isDirectory(path)) {
            throw new SetupException("the checkpoint " + file + " is a folder; name a file in it");
        }
        Path folder = requireNonNull(path.getParent());
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                .toRealPath()
                .resolve(path.getFileName());
    }

    private static Path sibling(Path path, String suffix) {
        return path.resolveSibling(path.getFileName() + suffix);
    }
}
