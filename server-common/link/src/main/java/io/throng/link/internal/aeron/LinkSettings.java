package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.loop.Loop;
import io.throng.link.internal.terms.LineSource;
import io.throng.link.internal.terms.Lines;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import org.agrona.IoUtil;
import org.agrona.concurrent.BusySpinIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * How one process reaches the engine link.
 *
 * @param directory the media driver's folder. Over IPC, a gateway names its engine's folder.
 * @param udp the engine's address if the link runs over UDP, and null for IPC. A gateway resolves its host at each
 *     dial.
 * @param secret the keys that protect the link over UDP, and null for IPC
 * @param externalDriver whether a driver already runs in the directory, so that none is embedded
 * @param spin whether idle threads spin, which takes a core each and saves a few milliseconds
 * @param engines over UDP, the addresses at which an engine of this world may be. See {@link EngineList}.
 * @param ports over UDP, the ports from which this process dials
 * @param place from 1, which of a machine's engines this is about. Each has a folder of its own, and over IPC a stream of its own.
 */
public record LinkSettings(
        Path directory,
        @Nullable InetSocketAddress udp,
        @Nullable ClusterSecret secret,
        boolean externalDriver,
        boolean spin,
        List<InetSocketAddress> engines,
        PortRange ports,
        int place)
        implements LineSource {
    /** How many engines of one world may run on a machine: a primary, a standby, an upgrade, and one that has hung. */
    static final int PLACES = 4;

    public LinkSettings {
        if ((udp == null) != (secret == null)) {
            throw new IllegalArgumentException("a link over UDP needs a cluster secret, and one over IPC takes none");
        }
        if (udp != null && udp.getPort() == PortRange.MAX_PORT) {
            throw new SetupException("the engine link's port is " + udp.getPort()
                    + ", but an engine answers from the next port; choose a lower one");
        }
    }

    /** Settings for a world that has one engine. */
    public LinkSettings(
            Path directory,
            @Nullable InetSocketAddress udp,
            @Nullable ClusterSecret secret,
            boolean externalDriver,
            boolean spin) {
        this(directory, udp, secret, externalDriver, spin, List.of(), PortRange.ANY, 1);
    }

    /** Settings without a secret, which are valid only for IPC. */
    public LinkSettings(Path directory, @Nullable InetSocketAddress udp, boolean externalDriver, boolean spin) {
        this(directory, udp, null, externalDriver, spin);
    }

    /** Shared memory if the machine has it, and otherwise its temporary folder. */
    public static Path sharedMemory() {
        Path shared = Path.of("/dev/shm");
        return Files.isDirectory(shared) ? shared : Path.of(System.getProperty("java.io.tmpdir"));
    }

    public static Path directoryNamed(String name) {
        return sharedMemory()
                .resolve("throng-" + System.getProperty("user.name").replaceAll("\\W", "_") + "-" + name);
    }

    /**
     * Names the folder for one of this process's drivers, {@code STEM-PID-INDEX}. Such a name is seldom used twice, so
     * this also removes the folders that killed processes have left under the same stem.
     */
    public static Path claimDirectory(Path stem, int index) {
        Path absolute = stem.toAbsolutePath().normalize();
        String own = absolute.getFileName() + "-" + ProcessHandle.current().pid() + "-";
        Pattern sibling = Pattern.compile(Pattern.quote(absolute.getFileName() + "-") + "\\d+-\\d+");
        // Skips this process's own folders: closing a second channel on a lock file would release the lock.
        File[] others = requireNonNull(absolute.getParent())
                .toFile()
                .listFiles((folder, name) -> sibling.matcher(name).matches() && !name.startsWith(own));
        for (File other : others == null ? new File[0] : others) {
            Driver.removeIfAbandoned(other.toPath());
        }
        return absolute.resolveSibling(own + index);
    }

    /** Whether a driver left this folder and no longer holds its lock. */
    public static boolean isAbandoned(Path directory) {
        try (FileChannel lock = FileChannel.open(Driver.lockFile(directory), StandardOpenOption.WRITE)) {
            return lock.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** Removes what a driver that was killed has left. */
    public static void removeDirectory(Path directory) {
        IoUtil.delete(directory.toFile(), true);
        IoUtil.delete(Driver.lockFile(directory).toFile(), true);
    }

    public LinkSettings withEngines(List<InetSocketAddress> next) {
        return new LinkSettings(directory, udp, secret, externalDriver, spin, List.copyOf(next), ports, place);
    }

    public LinkSettings withPorts(PortRange next) {
        return new LinkSettings(directory, udp, secret, externalDriver, spin, engines, next, place);
    }

    LinkSettings at(int nextPlace) {
        return new LinkSettings(directory, udp, secret, externalDriver, spin, engines, ports, nextPlace);
    }

    LinkSettings toward(InetSocketAddress engine) {
        return new LinkSettings(directory, engine, secret, externalDriver, spin, List.of(), ports, place);
    }

    /** {@link #directory} for the first place, and a folder beside it for each of the others. */
    Path placeDirectory() {
        Path absolute = directory.toAbsolutePath().normalize();
        return place == 1 ? absolute : absolute.resolveSibling(absolute.getFileName() + "." + place);
    }

    /** An external driver serves every place. */
    Path driverDirectory() {
        return externalDriver ? directory : placeDirectory();
    }

    /** Where the engine is, for a message. */
    String describe() {
        return udp == null ? placeDirectory().toString() : text(udp);
    }

    /** Keeps a host's name, which is looked up again at each dial. */
    static String text(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    int uplinkStream() {
        return udp == null ? place : 1;
    }

    @Override
    public Lines linesFor(long gatewayId) {
        return new AeronLines(this, gatewayId);
    }

    @Override
    public IdleStrategy newIdleStrategy() {
        return spin ? new BusySpinIdleStrategy() : Loop.sleeping();
    }
}
