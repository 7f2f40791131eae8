package io.throng.engine.internal.calls;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.ConnectionTable;
import io.throng.engine.internal.players.Route;
import io.throng.model.Focus;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Reasons;
import java.util.ArrayList;
import java.util.List;

/** Passes each message from a client to the handler for its kind. A refused message is counted, and changes nothing. */
public final class InputDispatcher {
    private final WorldClock clock;
    private final ConnectionTable connections;
    private final WriteValidator writes;
    private final CallValidator calls;
    private final Counters counters;
    private final List<ServerActor> expected = new ArrayList<>();

    public InputDispatcher(
            WorldClock clock,
            ConnectionTable connections,
            WriteValidator writes,
            CallValidator calls,
            Counters counters) {
        this.clock = clock;
        this.connections = connections;
        this.writes = writes;
        this.calls = calls;
        this.counters = counters;
    }

    /** Prefetches the actors that these clients will probably write next. See {@link Prefetch}. */
    public void expect(int[] connectionIds, int count) {
        for (int i = 0; i < count; i++) {
            ClientConnection client = connections.find(connectionIds[i]);
            if (client != null && client.lastWritten != null) {
                expected.add(client.lastWritten);
            }
        }
        writes.prefetch(expected);
        expected.clear();
    }

    /** {@code route} is where the message came from. */
    public void onInput(Route route, int connectionId, BitReader in) {
        ClientConnection client = connections.find(connectionId);
        if (client == null || !client.isAt(route)) {
            counters.add(EngineCounter.INPUTS_STALE);
            return;
        }
        if (clock.inputNs() - client.heardNs > CallLimits.OUTAGE_NS) {
            calls.onOutage(client, clock.inputNs() - client.heardNs);
        }
        client.heardNs = clock.inputNs();
        try {
            int kind = in.readInt(8);
            switch (kind) {
                case Messages.WRITE -> writes.onWrite(client, in);
                case Messages.UNNUMBERED_CALL -> calls.onCall(client, in, false);
                case Messages.CALL -> {
                    if (isNext(client, in)) {
                        calls.onCall(client, in, true);
                    }
                }
                case Messages.DRIVE_INPUT -> calls.onDriveInput(client, in);
                case Messages.CHUNK -> client.transfers.onChunk(in);
                case Messages.TRANSFER -> {
                    if (isNext(client, in)) {
                        client.transfers.onControl(in);
                    }
                }
                case Messages.FOCUS -> {
                    if (isNext(client, in)) {
                        client.focus.onRequest(FocusValue.read(in, Focus.MAX_PINS));
                    }
                }
                case Messages.TRAVEL_REFUSED -> {
                    if (isNext(client, in)) {
                        connections.onTravelRefused(client, Reasons.of(in.readInt(8)), in.readString());
                    }
                }
                case Messages.STATUS -> {
                    if (isNext(client, in)) {
                        client.focus.onStatusRequest();
                    }
                }
                case Messages.ACK -> client.outbound.onAck(in.readVarint());
                case Messages.MULTICAST_ACK -> connections.multicasts.onAck(client, in.readVarint());
                default -> skip(kind, client, in);
            }
        } catch (MalformedException e) {
            counters.add(EngineCounter.INPUTS_MALFORMED);
        }
    }

    private void skip(int kind, ClientConnection client, BitReader in) {
        if (kind < Messages.FIRST_SKIPPED) {
            counters.add(EngineCounter.INPUTS_MALFORMED);
        } else if (kind < Messages.FIRST_SKIPPED_UNNUMBERED) {
            isNext(client, in);
        }
    }

    /**
     * Reads a message's number, and returns whether it is the next in order. The number is used up even if the message
     * is then refused, so that later messages still run.
     */
    private boolean isNext(ClientConnection client, BitReader in) {
        if (!client.mailbox.accept(in.readVarint())) {
            counters.add(GameCounter.CALLS_OUT_OF_ORDER);
            return false;
        }
        client.outbound.wake();
        return true;
    }
}
