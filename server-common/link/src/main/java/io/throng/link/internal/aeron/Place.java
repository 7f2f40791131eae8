package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.CloseHelper;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/**
 * One of the places for a driver or an engine on a machine, which a lock file keeps for one process. A killed driver looks alive to
 * Aeron for ten seconds, so the lock also says whether its folder is free.
 */
final class Place implements AutoCloseable {
    /** Closing a second channel on a lock file would release the lock, so this set is checked before one is opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    final LinkSettings settings;
    private final FileChannel lock;

    private Place(LinkSettings settings, FileChannel lock) {
        this.settings = settings;
        this.lock = lock;
    }

    /** Takes the first of {@code count} places that is free. */
    static Place take(LinkSettings settings, int count) {
        try {
            for (int place = 1; place <= count; place++) {
                LinkSettings placed = settings.at(place);
                Files.createDirectories(requireNonNull(lockFile(placed).getParent()));
                if (!placed.externalDriver()) {
                    Driver.checkHoldsOnlyAeron(placed.placeDirectory());
                }
                FileChannel lock = tryLock(placed);
                if (lock != null) {
                    return new Place(placed, lock);
                }
            }
        } catch (IOException e) {
            throw new SetupException(
                    "cannot start the media driver in " + settings.placeDirectory() + " (" + e
                            + "); choose another --aeron-dir",
                    e);
        }
        throw new SetupException((count == 1 ? "another engine or gateway is" : count + " other engines are")
                + " using " + settings.placeDirectory() + "; stop " + (count == 1 ? "it" : "one")
                + ", or choose another --aeron-dir");
    }

    /** Frees the shared memory that killed engines have left at the other places, which no engine might take again for a long time. */
    static void clearAbandoned(LinkSettings settings) {
        for (int place = 1; place <= LinkSettings.PLACES; place++) {
            LinkSettings placed = settings.at(place);
            if (HELD.add(lockFile(placed))) {
                Driver.removeIfAbandoned(placed.placeDirectory());
                HELD.remove(lockFile(placed));
            }
        }
    }

    /** Whether a process has this place, or had it until it was killed. This takes no lock, so any process may ask at any time. */
    static boolean isMarked(LinkSettings placed) {
        return Files.exists(lockFile(placed));
    }

    /** Whether a process has this place now. */
    static boolean isTaken(LinkSettings placed) {
        return isMarked(placed)
                && (HELD.contains(lockFile(placed)) || !LinkSettings.isAbandoned(placed.placeDirectory()));
    }

    @Override
    public void close() {
        IoUtil.deleteIfExists(lockFile(settings).toFile());
        CloseHelper.quietClose(lock);
        HELD.remove(lockFile(settings));
    }

    private static @Nullable FileChannel tryLock(LinkSettings placed) throws IOException {
        Path file = lockFile(placed);
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel lock = null;
        boolean isLocked = false;
        try {
            lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            isLocked = lock.tryLock() != null;
            return isLocked ? lock : null;
        } catch (OverlappingFileLockException e) {
            return null;
        } finally {
            if (!isLocked) {
                CloseHelper.quietClose(lock);
                HELD.remove(file);
            }
        }
    }

    private static Path lockFile(LinkSettings placed) {
        return Driver.lockFile(placed.placeDirectory());
    }
}
