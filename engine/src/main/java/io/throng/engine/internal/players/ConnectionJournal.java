package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.transfer.TransferState;
import io.throng.model.internal.values.ActorId;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the connections' changes to the journal at the end of each tick. {@link ConnectionRestorer} reads them. A player whom the game
 * has yet to admit is left out, since its gateway will ask the next engine again.
 */
public final class ConnectionJournal {
    /** What the follower has of one connection. */
    static final class Known {
        @Nullable
        Ticket ticket;

        int lastAdded;
        int outboxMessages;
        int heldVersion;

        /** By tag, the bytes of each upload. */
        final Map<Integer, Integer> uploaded = new HashMap<>(0);
    }

    private final ConnectionTable connections;
    private final Journal journal;
    private final PayloadJournal payloads;
    private final Set<ClientConnection> touched = new LinkedHashSet<>();

    ConnectionJournal(ConnectionTable connections, Journal journal) {
        this.connections = connections;
        this.journal = journal;
        payloads = new PayloadJournal(journal);
    }

    void touch(ClientConnection connection) {
        if (journal.isOpen() && connection.isAdmitted) {
            touched.add(connection);
        }
    }

    /** Call it whenever the journal has opened or closed. If it is open, every connection is then written by the next {@link #write}. */
    public void restart() {
        touched.clear();
        payloads.restart();
        connections.unfinished().forEach(connection -> {
            connection.journaled = null;
            touch(connection);
        });
        connections.multicasts.writeAll();
        connections.admissions.endings.writeAll();
    }

    public void write() {
        touched.forEach(this::write);
        touched.clear();
        payloads.write(connections.transferring);
    }

    /** Whether the follower has been written the whole of every payload that is being sent. */
    public boolean hasAllPayloads() {
        return payloads.isComplete();
    }

    public void writeCounters(BitWriter out) {
        out.writeVarint(connections.lastId);
        out.writeVarint(connections.groups.lastId);
        out.writeLong(connections.groups.lastAddition);
        connections.multicasts.writeSerial(out);
    }

    static void write(Attempt attempt, BitWriter out) {
        out.writeLong(attempt.clientKey());
        out.writeVarint(attempt.number());
        out.writeBit(attempt.mustResume());
        out.writeVarint(attempt.capabilities());
    }

    static Attempt readAttempt(BitReader in) {
        return new Attempt(in.readLong(), in.readVarint(), in.readBit(), in.readVarint());
    }

    static String uploadKey(ClientConnection connection, int tag) {
        return connection.id() + "/" + tag;
    }

    private void write(ClientConnection connection) {
        Known known = connection.journaled;
        if (connection.hasLeft && !connection.isRouted) {
            if (known != null) {
                Stream.of(Section.CONNECTION, Section.PROGRESS, Section.OUTBOX, Section.PRIVATES)
                        .forEach(section -> journal.remove(section, connection.id()));
                writeUploads(connection, known);
            }
            connection.journaled = null;
            return;
        }
        if (known == null) {
            known = new Known();
            known.lastAdded = connection.mailbox.lastAdded() - connection.mailbox.outboxMessages();
            known.heldVersion = connection.outbound.privates == null ? 0 : -1;
            connection.journaled = known;
        }
        // A client has a new ticket whenever it has a new session.
        if (!connection.ticket.equals(known.ticket)) {
            known.ticket = connection.ticket;
            journal.put(Section.CONNECTION, connection.id(), out -> writeIdentity(connection, out));
        }
        journal.put(Section.PROGRESS, connection.id(), out -> writeProgress(connection, out));
        writeOutbox(connection, known);
        writeUploads(connection, known);
        PrivateFeed privates = connection.outbound.privates;
        if (privates != null && privates.heldVersion != known.heldVersion) {
            known.heldVersion = privates.heldVersion;
            journal.put(
                    Section.PRIVATES,
                    connection.id(),
                    out -> Journal.writeList(out, privates.heldIds(), id -> ActorId.write(out, id)));
        }
    }

    private static void writeIdentity(ClientConnection connection, BitWriter out) {
        out.writeLong(connection.route.gatewayId());
        out.writeVarint(connection.sessionId());
        out.writeLong(connection.ticket.tokenId());
        out.writeString(connection.ticket.world());
        out.writeString(connection.playerId());
        out.writeString(connection.playerData());
        write(connection.ticket.attempt(), out);
        out.writeString(connection.clientVersion);
        out.writeBit(connection.hasMoved);
    }

    private static void writeProgress(ClientConnection connection, BitWriter out) {
        out.writeBit(connection.isOpen);
        out.writeBit(connection.isRouted);
        out.writeBit(connection.hasLeft);
        out.writeBit(connection.hasSaidFarewell);
        out.writeBit(connection.isSpectator);
        ClientConnection.Farewell farewell = connection.farewell;
        out.writeBit(farewell != null);
        if (farewell != null) {
            out.writeVarint(Reasons.code(farewell.reason()));
            Journal.writeText(out, farewell.detail());
            out.writeLong(farewell.gameNs());
        }
        out.writeVarint(connection.travels);
        out.writeVarint(connection.movedInOnTick);
        connection.multicasts.write(out);
        out.writeVarint(connection.mailbox.lastHandled());
        out.writeVarint(connection.mailbox.lastAdded());
        Journal.writeList(out, connection.groups, group -> {
            Groups.write(out, group);
            out.writeLong(requireNonNull(group.members.get(connection)));
        });
        Journal.writeList(out, connection.outbound.parted.entrySet(), entry -> {
            out.writeLong(entry.getKey().id());
            out.writeBlob(entry.getValue());
        });
        Journal.writeList(out, connection.awaitedCalls, out::writeVarint);
        connection.focus.write(out);
        TransferState.write(connection.transfers, out);
    }

    private void writeOutbox(ClientConnection connection, Known known) {
        Mailbox mailbox = connection.mailbox;
        int added = Math.min(mailbox.outboxMessages(), mailbox.lastAdded() - known.lastAdded);
        journal.dropFirst(Section.OUTBOX, connection.id(), known.outboxMessages + added - mailbox.outboxMessages());
        known.lastAdded = mailbox.lastAdded();
        known.outboxMessages = mailbox.outboxMessages();
        if (added == 0) {
            return;
        }
        Map<Integer, CallsInFlight.Sent> subjects = new HashMap<>();
        Iterator<CallsInFlight.Sent> newestFirst = connection.outbound.inFlight.sent.descendingIterator();
        for (int i = 0; i < added && newestFirst.hasNext(); i++) {
            CallsInFlight.Sent sent = newestFirst.next();
            subjects.put(sent.number(), sent);
        }
        List<byte[]> outbox = mailbox.outbox();
        for (int back = added - 1; back >= 0; back--) {
            CallsInFlight.Sent subject = subjects.get(mailbox.lastAdded() - back);
            ServerActor held = subject == null ? null : subject.actor();
            byte[] message = outbox.get(outbox.size() - 1 - back);
            journal.append(Section.OUTBOX, connection.id(), out -> {
                ActorId.write(out, held == null ? 0 : held.id());
                out.writeVarint(subject == null ? 0 : 1 + subject.type());
                out.writeVarint(subject == null ? 0 : 1 + subject.rpc());
                out.writeBlob(message);
            });
        }
    }

    private void writeUploads(ClientConnection connection, Known known) {
        Set<Integer> tags = TransferState.uploads(connection.transfers);
        known.uploaded.keySet().removeIf(tag -> {
            if (!tags.contains(tag)) {
                journal.remove(Section.UPLOAD, uploadKey(connection, tag));
            }
            return !tags.contains(tag);
        });
        for (int tag : tags) {
            byte[] piece = TransferState.uploaded(connection.transfers, tag, known.uploaded.getOrDefault(tag, 0));
            if (piece.length > 0) {
                known.uploaded.merge(tag, piece.length, Integer::sum);
                journal.append(
                        Section.UPLOAD, uploadKey(connection, tag), out -> out.writeBytes(piece, 0, piece.length));
            }
        }
    }
}
