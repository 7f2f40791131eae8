package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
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
 * The server's reliable multicasts to everyone and to groups, each kept until all its receivers have acknowledged it. A
 * gateway is sent a multicast only once. After a break in the engine link or a change of gateway, the engine therefore
 * sends each client the multicasts that it has not acknowledged. The client skips any that it has already run.
 */
public final class MulticastLog {
    private static final int MAX_BYTES = 16 << 20;

    /** Roughly the bytes that an entry takes in addition to its message, in memory and on the engine link. */
    private static final int ENTRY_BYTES = 64;

    private static final long MAX_AGE_NS = Timeouts.BUSY_CLIENT_NS + Timeouts.SERVER_NS;
    private static final long TRIM_EVERY_NS = 250_000_000;

    /**
     * @param order the call's position among its tick's calls
     * @param members the group's members when the call was made, or null for everyone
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
    private final Journal journal;

    MulticastLog(Journal journal) {
        this.journal = journal;
    }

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
        keep(entry);
        write(entry);
        while (bytes > MAX_BYTES) {
            dropOldest();
        }
        return entry.message;
    }

    void keep(Entry entry) {
        entries.add(entry);
        bytes += entry.bytes();
        entry.actor.hold();
    }

    /** Call it when the journal has opened. {@link ConnectionRestorer} reads the entries. */
    void writeAll() {
        entries.forEach(this::write);
    }

    void writeSerials(BitWriter out) {
        out.writeLong(lastSerial);
        out.writeLong(lastDroppedForEveryone);
    }

    void restoreSerials(BitReader in) {
        lastSerial = in.readLong();
        lastPublished = lastSerial;
        lastDroppedForEveryone = in.readLong();
    }

    private void write(Entry entry) {
        if (journal.isOpen()) {
            journal.put(Section.MULTICAST, entry.serial, out -> {
                out.writeLong(entry.gameNs);
                out.writeLong(entry.actor.id());
                out.writeVarint(entry.actor.actorClass.id());
                out.writeBlob(entry.message);
                out.writeBit(entry.members != null);
                if (entry.members != null) {
                    Journal.writeList(
                            out,
                            entry.members.stream()
                                    .map(ClientConnection::id)
                                    .sorted()
                                    .toList(),
                            out::writeVarint);
                }
            });
        }
    }

    long lastSerial() {
        return lastSerial;
    }

    public void onAck(ClientConnection client, int serial) {
        client.multicastsRun =
                Math.max(client.multicastsRun, lastSerial - Integer.toUnsignedLong((int) lastSerial - serial));
        client.touch();
    }

    /**
     * The entries that the client has not acknowledged, oldest first. Returns null if any of them has been dropped, or
     * if together they exceed {@code maxBytes}.
     */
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

    /** The position of a replayed entry among this tick's calls. An entry from an earlier tick goes before them all. */
    int orderOf(Entry entry) {
        return entry.serial > lastPublished ? entry.order : 0;
    }

    /** Ends a tick. Four times a second, this also removes the entries that all their receivers have run or that are too old. */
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

    /** Drops an entry early. A receiver that has not run it is disconnected if it later needs a replay. */
    private void dropOldest() {
        Entry dropped = removeOldest();
        if (dropped.members == null) {
            lastDroppedForEveryone = dropped.serial;
        } else {
            for (ClientConnection member : dropped.members) {
                member.lastMulticastDropped = dropped.serial;
                member.touch();
            }
        }
    }

    private Entry removeOldest() {
        Entry oldest = entries.remove();
        bytes -= oldest.bytes();
        oldest.actor.release();
        journal.remove(Section.MULTICAST, oldest.serial);
        return oldest;
    }
}
