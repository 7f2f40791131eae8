package io.throng.engine.internal.players;

import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.internal.messages.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's reliable multicasts to everyone and to groups, each kept until all its receivers have acknowledged it. A gateway gets
 * a multicast only once, so after a break the engine sends each client the ones that it may lack. The client skips those that it has run.
 */
public final class MulticastLog {
    private static final int MAX_BYTES = 16 << 20;

    /** About what an entry takes beside its message, here and on the engine link. */
    private static final int ENTRY_BYTES = 64;

    private static final long MAX_AGE_NS = Timeouts.BUSY_CLIENT_NS + Timeouts.SERVER_NS;
    private static final long TRIM_EVERY_NS = 250_000_000;

    /**
     * @param order its place among its tick's calls
     * @param members the group as it was then, or null for everyone
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Entry(
            long serial,
            long gameNs,
            int order,
            ServerActor actor,
            @Nullable Set<ClientConnection> members,
            byte[] message) {
        int bytes() {
            return ENTRY_BYTES + message.length;
        }
    }

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private long lastSerial;
    private long lastPublished;
    private long lastDroppedForEveryone;
    private long trimmedNs;
    private int bytes;

    /** Returns the message that carries the call. */
    public byte[] add(ServerActor actor, int order, @Nullable Set<ClientConnection> members, byte[] call, long gameNs) {
        // A client sees the low 32 bits, in which 0 means none.
        lastSerial += (int) lastSerial == -1 ? 2 : 1;
        var entry = new Entry(
                lastSerial,
                gameNs,
                order,
                actor,
                members,
                Messages.withSerial(Messages.LOGGED_MULTICAST, (int) lastSerial, call));
        entries.add(entry);
        bytes += entry.bytes();
        actor.hold();
        while (bytes > MAX_BYTES) {
            dropOldest();
        }
        return entry.message;
    }

    long lastSerial() {
        return lastSerial;
    }

    public void onAck(ClientConnection client, int serial) {
        client.multicastsRun =
                Math.max(client.multicastsRun, lastSerial - Integer.toUnsignedLong((int) lastSerial - serial));
    }

    /** Those that the client has not acknowledged, or null if some of them are no longer kept or they take over {@code maxBytes}. */
    @Nullable
    List<Entry> owedTo(ClientConnection client, int maxBytes) {
        if (client.multicastsRun < Math.max(client.lastMulticastDropped, lastDroppedForEveryone)) {
            return null;
        }
        List<Entry> owed = new ArrayList<>();
        int owedBytes = 0;
        for (Iterator<Entry> newestFirst = entries.descendingIterator(); newestFirst.hasNext(); ) {
            Entry entry = newestFirst.next();
            if (entry.serial <= client.multicastsRun) {
                break;
            }
            if (entry.serial <= client.lastMulticastOwed && (entry.members == null || entry.members.contains(client))) {
                owed.add(entry);
                owedBytes += entry.bytes();
            }
        }
        Collections.reverse(owed);
        return owedBytes > maxBytes ? null : owed;
    }

    /** Where a replayed entry goes among this tick's calls: before them all, unless it is one of them. */
    int orderOf(Entry entry) {
        return entry.serial > lastPublished ? entry.order : 0;
    }

    /** Ends a tick, and now and then forgets what all its receivers among {@code clients} have run. */
    void onPublished(Supplier<Stream<ClientConnection>> clients, long gameNs) {
        lastPublished = lastSerial;
        if (entries.isEmpty() || gameNs - trimmedNs < TRIM_EVERY_NS) {
            return;
        }
        trimmedNs = gameNs;
        long runByAll =
                clients.get().mapToLong(client -> client.multicastsRun).min().orElse(lastSerial);
        while (!entries.isEmpty()) {
            Entry oldest = entries.element();
            if (oldest.serial <= runByAll || hasRunOnEveryMember(oldest)) {
                removeOldest();
            } else if (gameNs - oldest.gameNs > MAX_AGE_NS) {
                dropOldest();
            } else {
                break;
            }
        }
    }

    private static boolean hasRunOnEveryMember(Entry entry) {
        return entry.members != null
                && entry.members.stream().allMatch(member -> !member.isRouted || member.multicastsRun >= entry.serial);
    }

    /** A receiver that has yet to run it can then no longer get over a break. */
    private void dropOldest() {
        Entry dropped = removeOldest();
        if (dropped.members == null) {
            lastDroppedForEveryone = dropped.serial;
        } else {
            dropped.members.forEach(member -> member.lastMulticastDropped = dropped.serial);
        }
    }

    private Entry removeOldest() {
        Entry oldest = entries.remove();
        bytes -= oldest.bytes();
        oldest.actor.release();
        return oldest;
    }
}
