package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Replay;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.Connection;
import io.throng.model.internal.messages.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reliable multicasts, each kept until every client has acknowledged its serial or a later one. A gateway is sent a multicast only
 * once, so after a break {@link Replayer} sends it those that its clients have not acknowledged. A client skips any that it has passed.
 *
 * <p>A client hears only of the calls that are for it. So the log sends everyone a <em>mark</em> now and then, which is a logged
 * multicast on no actor that repeats the last serial. The mark moves each client past the calls that were not for it.
 */
public final class MulticastLog {
    /** Outlasts the longest time for which a client can stay connected without taking its events. */
    private static final long LONG_NS = Timeouts.BUSY_CLIENT_NS + Timeouts.SERVER_NS;

    /** Outlasts every failure of a server that a client survives, and the reconnection that follows. */
    private static final long SHORT_NS = Timeouts.SERVER_NS + 15_000_000_000L;

    private static final long TRIM_EVERY_NS = 1_000_000_000L;
    private static final long TRIM_WHEN_FULL_NS = 250_000_000;
    private static final long MARK_WITHIN_NS = 1_000_000_000L;
    private static final long NEVER = Long.MAX_VALUE;

    /** The calls of one kind, oldest first. Each kind has its own bounds, so that no kind can push another out of the log. */
    private static final class Queue {
        final ArrayDeque<MulticastEntry> entries = new ArrayDeque<>();
        final long maxBytes;
        final long maxAgeNs;
        long bytes;

        Queue(int maxMib, long maxAgeNs) {
            maxBytes = (long) maxMib << 20;
            this.maxAgeNs = maxAgeNs;
        }
    }

    // A local call is one to a foreground or a radius, and a wide call is one to a group or to everyone.
    private final Queue serverWide = new Queue(16, LONG_NS);
    private final Queue serverLocal = new Queue(16, SHORT_NS);
    private final Queue clientWide = new Queue(16, LONG_NS);
    private final Queue clientLocal = new Queue(16, SHORT_NS);
    private final Queue floods = new Queue(4, SHORT_NS);
    private final List<Queue> queues = List.of(serverWide, serverLocal, clientWide, clientLocal, floods);

    private final Journal journal;
    private long lastSerial;
    private long lastGroupCall;
    private long trimmedNs;

    /** When the next mark is due. It is {@link #NEVER} while every client has been sent the last serial. */
    private long markDueNs = NEVER;

    MulticastLog(Journal journal) {
        this.journal = journal;
    }

    /**
     * Logs a multicast, and returns it as gateways are sent it.
     *
     * @param call its payload is what {@link Messages#call} returned
     */
    public Call add(ServerActor actor, Call call, long gameNs) {
        // A client sees the low 32 bits, in which 0 means none.
        lastSerial += (int) lastSerial == -1 ? 2 : 1;
        byte[] message = Messages.withSerial(Messages.LOGGED_MULTICAST, (int) lastSerial, call.payload());
        var entry = new MulticastEntry(
                new Replay.Logged(
                        lastSerial,
                        call.audience(),
                        call.audience() == Audience.GROUP ? call.target() : actor.slot(),
                        call.caller(),
                        authorityOf(actor),
                        ownerOf(actor),
                        Objects.requireNonNullElse(call.sphere(), Call.Sphere.NONE),
                        message),
                gameNs,
                actor);
        keep(entry);
        write(entry);
        boolean isSentToAll = call.audience() == Audience.EVERYONE && call.caller() == Caller.SERVER;
        markDueNs = isSentToAll ? NEVER : Math.min(markDueNs, gameNs + MARK_WITHIN_NS);
        return call.withPayload(message);
    }

    static int authorityOf(ServerActor actor) {
        return actor.authority == null ? 0 : actor.authority.id();
    }

    static int ownerOf(ServerActor actor) {
        return actor.owningConnection().map(Connection::id).orElse(0);
    }

    /** Call it in order of serial. */
    void keep(MulticastEntry entry) {
        Queue queue = queueOf(entry.call());
        queue.entries.add(entry);
        queue.bytes += entry.bytes();
        entry.actor().hold();
        lastGroupCall = entry.call().audience() == Audience.GROUP ? entry.serial() : lastGroupCall;
    }

    /**
     * Returns the mark that must follow this tick's calls, if any.
     *
     * @param destroysHeldActor whether the tick destroys an actor that the log may have calls on. A client that sees such an actor go
     *     must be moved past its calls at once, or a replay could bring the actor back
     */
    public @Nullable Call pollMark(boolean destroysHeldActor, long gameNs) {
        if (markDueNs == NEVER || (gameNs < markDueNs && !destroysHeldActor)) {
            return null;
        }
        markDueNs = NEVER;
        return new Call(Audience.EVERYONE, 0, Integer.MAX_VALUE, true, mark().message());
    }

    Replay.Logged mark() {
        return new Replay.Logged(
                lastSerial, Audience.EVERYONE, 0, Caller.SERVER, 0, 0, Call.Sphere.NONE, Messages.multicastMark((int)
                        lastSerial));
    }

    /** Call it when the journal has opened. {@link ConnectionRestorer} reads the entries. */
    void writeAll() {
        after(0).forEach(this::write);
    }

    void writeSerial(BitWriter out) {
        out.writeLong(lastSerial);
    }

    void restoreSerial(BitReader in) {
        lastSerial = in.readLong();
    }

    long lastSerial() {
        return lastSerial;
    }

    public void onAck(ClientConnection client, int serial) {
        MulticastCursor cursor = client.multicasts;
        cursor.acknowledged =
                Math.max(cursor.acknowledged, lastSerial - Integer.toUnsignedLong((int) lastSerial - serial));
        client.touch();
    }

    void onJoined(ClientConnection client, int group) {
        client.multicasts.onJoined(group, lastSerial);
    }

    void onLeft(ClientConnection client, int group) {
        long firstKept = NEVER;
        for (Queue queue : queues) {
            firstKept = Math.min(
                    firstKept,
                    queue.entries.isEmpty() ? NEVER : queue.entries.element().serial());
        }
        client.multicasts.onLeft(group, lastGroupCall, firstKept);
    }

    /** The entries whose serials are above this one, oldest first. */
    List<MulticastEntry> after(long serial) {
        List<MulticastEntry> found = new ArrayList<>();
        for (Queue queue : queues) {
            for (Iterator<MulticastEntry> newestFirst = queue.entries.descendingIterator(); newestFirst.hasNext(); ) {
                MulticastEntry entry = newestFirst.next();
                if (entry.serial() <= serial) {
                    break;
                }
                found.add(entry);
            }
        }
        found.sort(Comparator.comparingLong(MulticastEntry::serial));
        return found;
    }

    /**
     * Whether the client can be sent all the server's calls to everyone and to its groups that it has not acknowledged. It cannot if any
     * of them has been dropped, or if together they exceed {@code maxBytes}.
     */
    boolean canCatchUp(ClientConnection client, int maxBytes) {
        long owedBytes = 0;
        for (Iterator<MulticastEntry> newestFirst = serverWide.entries.descendingIterator(); newestFirst.hasNext(); ) {
            MulticastEntry entry = newestFirst.next();
            if (entry.serial() <= client.multicasts.acknowledged) {
                break;
            }
            owedBytes += entry.isOwedTo(client) ? entry.bytes() : 0;
        }
        return owedBytes <= maxBytes && client.multicasts.lastLost <= client.multicasts.acknowledged;
    }

    /** Ends a tick. About once a second, this removes the entries that every client has passed, and those that exceed a bound. */
    void onPublished(Supplier<Stream<ClientConnection>> clients, long gameNs) {
        if (!isTrimDue(gameNs - trimmedNs)) {
            return;
        }
        trimmedNs = gameNs;
        long passedByAll = clients.get()
                .mapToLong(client -> client.multicasts.acknowledged)
                .min()
                .orElse(lastSerial);
        for (Queue queue : queues) {
            while (!queue.entries.isEmpty() && queue.entries.element().serial() <= passedByAll) {
                removeOldest(queue);
            }
            List<MulticastEntry> dropped = new ArrayList<>();
            while (!queue.entries.isEmpty()
                    && (queue.bytes > queue.maxBytes
                            || gameNs - queue.entries.element().gameNs() > queue.maxAgeNs)) {
                dropped.add(removeOldest(queue));
            }
            if (!dropped.isEmpty()) {
                clients.get().forEach(client -> noteDropped(client, dropped, queue.equals(serverWide)));
            }
        }
    }

    /** A trim visits every client, so it is no more frequent than their acknowledgements unless a queue is full. */
    private boolean isTrimDue(long sinceNs) {
        for (int i = 0; i < queues.size(); i++) {
            Queue queue = queues.get(i);
            if (queue.bytes > 0 && sinceNs >= (queue.bytes > queue.maxBytes ? TRIM_WHEN_FULL_NS : TRIM_EVERY_NS)) {
                return true;
            }
        }
        return false;
    }

    /** A dropped call is still on its way through the client's gateway, so the loss matters only if the client later needs a replay. */
    private static void noteDropped(ClientConnection client, List<MulticastEntry> dropped, boolean isFatal) {
        MulticastCursor cursor = client.multicasts;
        for (int i = dropped.size() - 1; i >= 0 && dropped.get(i).serial() > cursor.acknowledged; i--) {
            MulticastEntry entry = dropped.get(i);
            if (entry.isOwedTo(client) || (entry.call().isLocal() && cursor.awaits(entry.serial()))) {
                if (isFatal) {
                    cursor.lastLost = entry.serial();
                } else {
                    cursor.lastMissed = Math.max(cursor.lastMissed, entry.serial());
                }
                client.touch();
                return;
            }
        }
    }

    private Queue queueOf(Replay.Logged call) {
        return switch (call.caller()) {
            case SERVER -> call.isLocal() ? serverLocal : serverWide;
            case CLIENT -> call.isLocal() ? clientLocal : clientWide;
            default -> floods;
        };
    }

    private void write(MulticastEntry entry) {
        if (journal.isOpen()) {
            journal.put(Section.MULTICAST, entry.serial(), entry::write);
        }
    }

    private MulticastEntry removeOldest(Queue queue) {
        MulticastEntry oldest = queue.entries.remove();
        queue.bytes -= oldest.bytes();
        oldest.actor().release();
        journal.remove(Section.MULTICAST, oldest.serial());
        return oldest;
    }
}
