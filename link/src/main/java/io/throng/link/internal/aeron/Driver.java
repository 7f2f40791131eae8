package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNull;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.exceptions.AeronException;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.agrona.IoUtil;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An embedded media driver, sized for a container's small shared memory. Closing it removes its files. */
final class Driver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);
    private static final int MIB = 1 << 20;
    private static final long CONTROL_BYTES = 8L * MIB;
    private static final long GATEWAY_BYTES = 3L * (LinkSettings.UPLINK_TERM_BYTES + LinkSettings.DOWNLINK_TERM_BYTES);

    private final Path lockFile;
    private final FileChannel lock;
    private final MediaDriver driver;

    private Driver(Path lockFile, FileChannel lock, MediaDriver driver) {
        this.lockFile = lockFile;
        this.lock = lock;
        this.driver = driver;
    }

    /** A killed driver looks alive to Aeron for ten seconds, so a lock file says whether its directory is free. */
    static Driver launch(LinkSettings settings) {
        Path directory = settings.directory().toAbsolutePath().normalize();
        Path lockFile = lockFile(directory);
        FileChannel lock = null;
        try {
            Files.createDirectories(requireNonNull(lockFile.getParent()));
            checkHoldsOnlyAeron(directory);
            checkRoom(lockFile.getParent());
            lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            return new Driver(lockFile, lock, MediaDriver.launch(context(directory, settings)));
        } catch (OverlappingFileLockException e) {
            CloseHelper.quietClose(lock);
            throw new SetupException(
                    "another engine or gateway is using " + directory + "; stop it, or choose another --aeron-dir", e);
        } catch (IOException | AeronException e) {
            CloseHelper.quietClose(lock);
            throw new SetupException(
                    "cannot start the media driver in " + directory + " (" + e + "); choose another --aeron-dir", e);
        }
    }

    static Aeron connect(LinkSettings settings) {
        return Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(settings.directory().toString())

                // The default handler exits the JVM when the driver times out, and swallows a handler's exceptions.
                .errorHandler(error -> LOG.warn("Aeron: {}", error.toString()))
                .subscriberErrorHandler(org.agrona.LangUtil::rethrowUnchecked));
    }

    static boolean isRunning(Path directory) {
        return CommonContext.isDriverActive(directory.toFile(), 2000, message -> {});
    }

    static Path lockFile(Path directory) {
        return directory.resolveSibling(directory.getFileName() + ".lock");
    }

    @Override
    public void close() {
        CloseHelper.quietClose(driver);
        IoUtil.deleteIfExists(lockFile.toFile());
        CloseHelper.quietClose(lock);
    }

    /** The driver deletes its directory, which must never take a user's files with it. */
    private static void checkHoldsOnlyAeron(Path directory) throws IOException {
        if (!Files.exists(directory)) {
            return;
        }
        Set<String> aerons = Set.of("cnc.dat", "loss-report.dat", "publications", "images");
        try (Stream<Path> files = Files.list(directory)) {
            if (!files.allMatch(file -> aerons.contains(file.getFileName().toString()))) {
                throw new SetupException(directory
                        + " holds other files, and the media driver would delete them; give --aeron-dir a new folder");
            }
        }
    }

    private static void checkRoom(Path parent) throws IOException {
        long free = Files.getFileStore(parent).getUsableSpace();
        if (free < CONTROL_BYTES + GATEWAY_BYTES) {
            throw new SetupException(
                    "too little shared memory: " + parent + " has " + free / MIB + " MiB free, and the link needs "
                            + CONTROL_BYTES / MIB + " plus " + GATEWAY_BYTES / MIB
                            + " for each gateway; enlarge it (in Docker, --shm-size) or choose another --aeron-dir");
        }
    }

    private static MediaDriver.Context context(Path directory, LinkSettings settings) {

        return new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .dirDeleteOnStart(true)
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.SHARED)
                .sharedIdleStrategy(idleStrategy(settings))
                .counterValuesBufferLength(MIB)
                .ipcMtuLength(32 * 1024)
                .errorHandler(error -> LOG.warn("Media driver: {}", error.toString()));
    }

    /** Over IPC the driver carries no messages, and only has to keep up with the publishers' limits. */
    private static IdleStrategy idleStrategy(LinkSettings settings) {
        if (settings.udp() == null) {
            return new SleepingIdleStrategy(5_000_000);
        }
        return settings.spin() ? settings.newIdleStrategy() : new BackoffIdleStrategy();
    }
}
