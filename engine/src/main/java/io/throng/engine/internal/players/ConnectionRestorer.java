package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.Upgrade;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.transfer.TransferState;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills an empty table with the connections of a world's image, which {@link ConnectionJournal} wrote. Actors and connections refer to
 * each other, so the constructor makes the connections, the caller then restores the actors, and {@link #finish} does the rest.
 */
public final class ConnectionRestorer {
    private record Member(PlayerGroup group, ClientConnection connection, long addition) {}

    private final ConnectionTable connections;
    private final WorldImage image;
    private final Upgrade upgrade;
    private final MessageMigration messages;
    private final Map<Integer, ClientConnection> byId = new TreeMap<>();
    private final Map<Integer, PlayerGroup> groups = new HashMap<>();
    private final Map<PayloadId, Optional<Payload>> payloads = new HashMap<>();
    private final List<Member> members = new ArrayList<>();

    /**
     * @param counters what {@link ConnectionJournal#writeCounters} wrote
     * @param routes gives the route through a gateway, whether or not that is linked
     */
    public ConnectionRestorer(
            ConnectionTable connections,
            WorldImage image,
            BitReader counters,
            Upgrade upgrade,
            LongFunction<Route> routes) {
        this.connections = connections;
        this.image = image;
        this.upgrade = upgrade;
        messages = new MessageMigration(upgrade);
        connections.lastId = counters.readVarint();
        connections.groups.lastId = counters.readVarint();
        connections.groups.lastAddition = counters.readLong();
        connections.multicasts.restoreSerial(counters);
        connections.admissions.endings.restore(image);
        image.forEach(
                Section.CONNECTION,
                (id, in) -> byId.put(Integer.parseInt(id), readIdentity(Integer.parseInt(id), routes, in)));
    }

    public @Nullable Connection connection(int id) {
        return byId.get(id);
    }

    public Group readGroup(BitReader in) {
        return connections.groups.read(in, groups);
    }

    public void finish() {
        for (ClientConnection connection : byId.values()) {
            readProgress(connection, image.read(Section.PROGRESS, connection.id()));
            readPrivates(connection);
            connections.restore(connection);
            connection.outbound.wake();
        }
        members.sort(Comparator.comparingLong(Member::addition));
        members.forEach(each -> each.group.members.put(each.connection, each.addition));
        image.forEach(Section.MULTICAST, (serial, in) -> readMulticast(in));
    }

    private ClientConnection readIdentity(int id, LongFunction<Route> routes, BitReader in) {
        var connection = new ClientConnection(
                connections,
                id,
                routes.apply(in.readLong()),
                in.readVarint(),
                new Ticket(
                        in.readLong(),
                        in.readString(),
                        in.readString(),
                        in.readString(),
                        ConnectionJournal.readAttempt(in)));
        connection.clientVersion = in.readString();
        connection.hasMoved = in.readBit();
        connection.isAdmitted = true;
        connection.hasLostAttachment = true;
        return connection;
    }

    private void readProgress(ClientConnection connection, BitReader in) {
        connection.isOpen = in.readBit();
        connection.isRouted = in.readBit();
        connection.hasLeft = in.readBit();
        connection.hasSaidFarewell = in.readBit();
        connection.isSpectator = in.readBit();
        if (in.readBit()) {
            connection.farewell =
                    new ClientConnection.Farewell(Reasons.of(in.readVarint()), Journal.readText(in), in.readLong());
        }
        connection.travels = in.readVarint();
        connection.movedInOnTick = in.readVarint();
        connection.multicasts.restore(in);
        readOutbox(connection, in.readVarint(), in.readVarint());
        for (Member member : Journal.readList(
                in, () -> new Member(connections.groups.read(in, groups), connection, in.readLong()))) {
            connection.groups.add(member.group);
            members.add(member);
        }
        readParted(connection, in);
        // What the game was going to answer with stayed with the old engine.
        Journal.readList(in, in::readVarint).forEach(call -> connection.outbound.refuse(call, CallRefusal.NO_ANSWER));
        connection.focus.restore(in, connections.actors);
        TransferState.restore(
                connection.transfers,
                in,
                id -> payloads.computeIfAbsent(id, unused -> Optional.ofNullable(PayloadJournal.read(image, id)))
                        .orElse(null),
                tag -> image.parts(Section.UPLOAD, ConnectionJournal.uploadKey(connection, tag)));
        if (connection.transfers.isBusy()) {
            connections.onTransfer(connection);
        }
    }

    private void readOutbox(ClientConnection connection, int lastHandled, int lastAdded) {
        List<byte[]> saved = image.parts(Section.OUTBOX, connection.id());
        List<byte[]> outbox = new ArrayList<>();
        for (int i = 0; i < saved.size() && connection.isRouted; i++) {
            var in = new BitReader().wrap(saved.get(i));
            ServerActor held = connections.actors.find(ActorId.read(in));
            int type = in.readVarint() - 1;
            int rpc = in.readVarint() - 1;
            outbox.add(messages.convert(in.readBlob(), type, rpc));
            if (upgrade.typeId(type) >= 0) {
                connection.outbound.inFlight.add(new CallsInFlight.Sent(
                        lastAdded - saved.size() + 1 + i, held, upgrade.typeId(type), upgrade.rpcIndex(type, rpc)));
            }
        }
        connection.mailbox.restore(lastHandled, lastAdded, outbox);
    }

    private void readParted(ClientConnection connection, BitReader in) {
        for (int count = in.readVarint(); count > 0; count--) {
            ServerActor actor = connections.actors.find(in.readLong());
            byte[] values = in.readBlob();
            if (actor != null) {
                Outbound outbound = connection.outbound;
                outbound.parted = outbound.parted.isEmpty() ? new LinkedHashMap<>() : outbound.parted;
                outbound.parted.put(actor, messages.convertUpdates(values));
            }
        }
    }

    private void readPrivates(ClientConnection connection) {
        for (byte[] part : image.parts(Section.PRIVATES, connection.id())) {
            var in = new BitReader().wrap(part);
            Journal.readList(in, () -> ActorId.read(in))
                    .forEach(id -> connection.outbound.privates().restoreHeld(id, connections.actors.findLive(id)));
        }
    }

    private void readMulticast(BitReader in) {
        MulticastEntry entry = MulticastEntry.read(in, connections.actors, messages);
        if (entry != null) {
            connections.multicasts.keep(entry);
        }
    }
}
