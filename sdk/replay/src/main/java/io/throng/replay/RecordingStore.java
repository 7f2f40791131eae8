package io.throng.replay;

import io.throng.model.Payload;
import io.throng.model.PayloadId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A folder of recordings, each named by its hash, with a size cap. To make room it deletes the least recently used.
 * Files with other names are left alone. Any thread may call it, but every method blocks on the disk, so avoid the
 * game's thread.
 */
public final class RecordingStore {
    /** A file counts as at least this, which is about what it takes on disk. */
    static final int LEAST_BYTES = 4096;

    private static final Pattern RECORDING = Pattern.compile("[0-9a-f]{64}\\.replay");
    private static final Pattern DRAFT = Pattern.compile("[0-9a-f]{64}-\\d+\\.part");
    private static final Duration ABANDONED = Duration.ofMinutes(10);

    /** Writes a file and waits until it is on the disk. */
    interface Disk {
        void write(Path file, ByteBuffer bytes) throws IOException;
    }

    private record Stored(Path file, PayloadId id, FileTime used) {}

    private final Path folder;
    private final long capBytes;
    private final Disk disk;

    /** The folder is made when the first recording is put in it. */
    public RecordingStore(Path folder, long capBytes) {
        this(folder, capBytes, RecordingStore::writeDurably);
    }

    RecordingStore(Path folder, long capBytes, Disk disk) {
        this.folder = folder;
        this.capBytes = capBytes;
        this.disk = disk;
    }

    /** Where the recording is, or would be. */
    public Path fileOf(PayloadId id) {
        return folder.resolve(id.sha256() + ".replay");
    }

    /** @throws ReplayException if it cannot be stored, in which case the folder is as it was */
    public void put(Recording recording) {
        put(recording.file(), id -> false);
    }

    /** @throws ReplayException if the file is there but cannot be read, or is no longer what its name says */
    public Optional<Recording> get(PayloadId id) {
        return load(id).map(Recording::of);
    }

    /** The stored recordings, least recently used first. */
    public synchronized List<PayloadId> list() {
        try {
            return scan().stream().map(Stored::id).toList();
        } catch (IOException e) {
            throw failure("list", e);
        }
    }

    /** Returns the recordings that were deleted to make room. Nothing is deleted until the new file is safely in place. */
    synchronized List<PayloadId> put(Payload file, Predicate<PayloadId> isInUse) {
        try {
            Files.createDirectories(folder);
            List<Stored> victims = chooseVictims(file.id(), isInUse);
            Path draft = Files.createTempFile(folder, file.id().sha256() + "-", ".part");
            try {
                disk.write(draft, file.buffer());
                Files.move(draft, fileOf(file.id()), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            touch(fileOf(file.id()));
            for (Stored victim : victims) {
                Files.deleteIfExists(victim.file);
            }
            return victims.stream().map(Stored::id).toList();
        } catch (IOException e) {
            throw failure("write to", e);
        }
    }

    synchronized Optional<Payload> load(PayloadId id) {
        Path file = fileOf(id);
        try {
            if (!Files.isRegularFile(file)) {
                return Optional.empty();
            }
            Payload found = Recording.load(file);
            if (!found.id().sha256().equals(id.sha256())) {
                throw new ReplayException(
                        ReplayException.Reason.WRONG_HASH, "the stored file of " + id + " no longer has that hash");
            }
            touch(file);
            return Optional.of(found).filter(payload -> payload.id().equals(id));
        } catch (IOException e) {
            throw failure("read from", e);
        }
    }

    private List<Stored> chooseVictims(PayloadId incoming, Predicate<PayloadId> isInUse) throws IOException {
        if (cost(incoming) > capBytes) {
            throw new ReplayException(
                    ReplayException.Reason.TOO_LARGE,
                    "recording " + incoming + " is over the folder's cap of " + capBytes + " bytes");
        }
        List<Stored> others = scan().stream()
                .filter(each -> !each.file.equals(fileOf(incoming)))
                .toList();
        long excess = cost(incoming)
                + others.stream().mapToLong(each -> cost(each.id)).sum()
                - capBytes;
        List<Stored> victims = new ArrayList<>();
        for (Stored stored : others) {
            if (excess > 0 && !isInUse.test(stored.id)) {
                victims.add(stored);
                excess -= cost(stored.id);
            }
        }
        if (excess > 0) {
            throw new ReplayException(
                    ReplayException.Reason.STORAGE, "the folder is full of recordings that are in use");
        }
        return victims;
    }

    /** Also deletes the drafts that a crash has left. */
    private List<Stored> scan() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Stored> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                try {
                    note(file, Files.readAttributes(file, BasicFileAttributes.class), found);
                } catch (NoSuchFileException e) {
                    // Another process shares the folder, and has just renamed or deleted it.
                }
            }
        }
        found.sort(Comparator.comparing(Stored::used));
        return found;
    }

    private static void note(Path file, BasicFileAttributes facts, List<Stored> found) throws IOException {
        String name = String.valueOf(file.getFileName());
        if (RECORDING.matcher(name).matches() && facts.isRegularFile() && facts.size() <= Payload.MAX_BYTES) {
            ByteBuffer hash = ByteBuffer.wrap(HexFormat.of().parseHex(name, 0, 64));
            var id = new PayloadId(hash.getLong(), hash.getLong(), hash.getLong(), hash.getLong(), (int) facts.size());
            found.add(new Stored(file, id, facts.lastModifiedTime()));
        } else if (DRAFT.matcher(name).matches()
                && facts.lastModifiedTime().toInstant().isBefore(Instant.now().minus(ABANDONED))) {
            Files.delete(file);
        }
    }

    static long cost(PayloadId id) {
        return Math.max(LEAST_BYTES, id.size());
    }

    private static void touch(Path file) {
        try {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException e) {
            // A read-only folder can still be played from.
        }
    }

    private static void writeDurably(Path file, ByteBuffer bytes) throws IOException {
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
            while (bytes.hasRemaining()) {
                out.write(bytes);
            }
            out.force(true);
        }
    }

    /** The path stays in the cause, since the message may be passed to a player. */
    private static ReplayException failure(String verb, IOException cause) {
        return new ReplayException(
                ReplayException.Reason.STORAGE, "cannot " + verb + " the folder of recordings", cause);
    }
}
