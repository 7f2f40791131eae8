package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNull;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.PublicationErrorFrameHandler;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.exceptions.AeronException;
import io.aeron.exceptions.StorageSpaceException;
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
import org.agrona.LangUtil;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An embedded media driver, sized for a container's small shared memory. Closing it removes its files. */
final class Driver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);
    private static final int MIB = 1 << 20;
    private static final long CONTROL_BYTES = 12L * MIB;
    private static final long ROOMY_BYTES = 256L * MIB;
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
            checkRoom(lockFile.getParent(), CONTROL_BYTES + GATEWAY_BYTES);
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

    /** Holds the lock meanwhile, so that no driver starts there. What is not plainly a dead driver's is left alone. */
    static void removeIfAbandoned(Path directory) {
        try (FileChannel lock = FileChannel.open(lockFile(directory), StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null && !Files.isSymbolicLink(directory)) {
                checkHoldsOnlyAeron(directory);
                LinkSettings.removeDirectory(directory);
                LOG.info("Removed {}, which a killed gateway had left", directory);
            }
        } catch (IOException | OverlappingFileLockException | SetupException e) {
            LOG.debug("Left {} alone: {}", directory, e.toString());
        }
    }

    static Aeron connect(LinkSettings settings) {
        return connect(settings, PublicationErrorFrameHandler.NO_OP);
    }

    /** {@code onRejected} runs on Aeron's own thread. */
    static Aeron connect(LinkSettings settings, PublicationErrorFrameHandler onRejected) {
        return Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(settings.directory().toString())
                .publicationErrorFrameHandler(onRejected)

                // The default handler exits the JVM when the driver times out, and swallows a handler's exceptions.
                .errorHandler(error -> LOG.warn("Aeron: {}", error.toString()))
                .subscriberErrorHandler(LangUtil::rethrowUnchecked));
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

    /** Over IPC a gateway's logs go in its engine's folder. */
    static void checkRoomForGateway(Path directory) throws IOException {
        checkRoom(directory, GATEWAY_BYTES);
    }

    /** The term of a gateway's downlink over IPC. It is the larger one where that leaves room for many more. */
    static int downlinkTermBytes(Path directory) {
        return downlinkTermBytes(directory.toFile().getUsableSpace());
    }

    static int downlinkTermBytes(long freeBytes) {
        return freeBytes >= ROOMY_BYTES ? LinkSettings.ROOMY_DOWNLINK_TERM_BYTES : LinkSettings.DOWNLINK_TERM_BYTES;
    }

    private static void checkRoom(Path folder, long bytes) throws IOException {
        long free = Files.getFileStore(folder).getUsableSpace();
        if (free < bytes + MIB / 4) {
            throw new SetupException(
                    "too little shared memory: " + folder + " has " + free / MIB + " MiB left, and this needs over "
                            + bytes / MIB + " (" + CONTROL_BYTES / MIB + " for each media driver and "
                            + GATEWAY_BYTES / MIB
                            + " for each gateway; over UDP each end has both); enlarge it (in Docker, --shm-size) or choose another --aeron-dir");
        }
    }

    /** A request that fails is also reported to whoever made it, who can say more. */
    private static void logError(Throwable error) {
        boolean isFailedRequest = error instanceof StorageSpaceException
                || String.valueOf(error.getMessage()).contains("channel error")
                || String.valueOf(error.getMessage()).contains("onPublicationError");
        if (isFailedRequest) {
            LOG.debug("Media driver: {}", error.toString());
        } else {
            LOG.warn("Media driver: {}", error.toString());
        }
    }

    static MediaDriver.Context context(Path directory, LinkSettings settings) {
        return new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .dirDeleteOnStart(true)
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.SHARED)
                .sharedIdleStrategy(idleStrategy(settings))
                .counterValuesBufferLength(MIB)

                // A sparse log takes its memory only as it fills, and running out then would crash every process on the
                // link.
                .termBufferSparseFile(false)
                .lowStorageWarningThreshold(0)
                .ipcMtuLength(32 * 1024)
                .errorHandler(Driver::logError);
    }

    /**
     * Over IPC the driver carries no messages, and only has to keep up with the publishers' limits. Over UDP it sleeps a
     * millisecond whenever it has nothing to do, since spinning or yielding would take a shared core from the gateway.
     */
    private static IdleStrategy idleStrategy(LinkSettings settings) {
        if (settings.udp() == null) {
            return new SleepingIdleStrategy(5_000_000);
        }
        return settings.newIdleStrategy();
    }
}
