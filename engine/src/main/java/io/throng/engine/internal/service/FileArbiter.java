package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.throng.engine.internal.takeover.Arbiter;
import io.throng.link.internal.loop.Loop;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The arbiter for engines on one machine: a folder with a small file for each world, which an engine locks while it changes the term. The
 * file is not synced, since whatever empties the machine's cache also ends all of its engines.
 */
public final class FileArbiter implements Arbiter {
    private static final int MAX_BYTES = 256;

    /** One thread does all of a process's requests, because a file lock does not keep a process's own threads apart. */
    private static final Executor THREAD = Executors.newSingleThreadExecutor(work -> Loop.newDaemon("arbiter", work));

    private final Path folder;

    public FileArbiter(Path folder) {
        this.folder = folder;
    }

    public static Path usualFolder() {
        return Path.of(System.getProperty("user.home"), ".throng", "terms");
    }

    @Override
    public CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next) {
        return run(() -> {
            if (expected != null && Files.notExists(fileOf(worldId))) {
                return Optional.empty();
            }
            Files.createDirectories(folder);
            try (FileChannel file = FileChannel.open(fileOf(worldId), READ, WRITE, CREATE);
                    FileLock lock = file.tryLock()) {
                if (lock == null) {
                    throw new IOException("another engine has " + fileOf(worldId) + " locked");
                }
                Term present = termIn(file);
                if (Objects.equals(present, expected)) {
                    file.write(US_ASCII.encode(TermText.of(next)), 0);
                    present = next;
                }
                return Optional.ofNullable(present);
            }
        });
    }

    /** This takes no lock, which would hold up the other engine if this one hung with it. */
    @Override
    public CompletableFuture<Optional<Term>> read(long worldId) {
        return run(() -> {
            try (FileChannel file = FileChannel.open(fileOf(worldId), READ)) {
                return Optional.ofNullable(termIn(file));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    public CompletableFuture<?> forget(long worldId) {
        return run(() -> Files.deleteIfExists(fileOf(worldId)));
    }

    @Override
    public String toString() {
        return "the folder " + folder;
    }

    private Path fileOf(long worldId) {
        return folder.resolve(Long.toHexString(worldId) + ".term");
    }

    /** Returns null for an empty file. */
    private static @Nullable Term termIn(FileChannel file) throws IOException {
        String text = new String(Channels.newInputStream(file).readNBytes(MAX_BYTES), US_ASCII);
        return text.isEmpty() ? null : TermText.parse(text);
    }

    private static <T> CompletableFuture<T> run(Callable<T> request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return request.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                THREAD);
    }
}
