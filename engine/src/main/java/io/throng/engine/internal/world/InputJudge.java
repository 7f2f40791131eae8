package io.throng.engine.internal.world;

import io.throng.model.Focus;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Decides what a client's messages may do. Whatever it refuses is counted, and changes nothing. */
public final class InputJudge {
    final CallJudge calls;

    private final GameWorld world;
    private final Counters counters;
    private final ActorValues[] proposedByType;
    private final BitSet present = new BitSet();
    private final List<ServerActor> expected = new ArrayList<>();

    InputJudge(GameWorld world, List<ActorType> types) {
        this.world = world;
        calls = new CallJudge(world);
        counters = world.counters;
        proposedByType = types.stream().map(ActorValues::new).toArray(ActorValues[]::new);
    }

    /** Reads what these clients' next writes will probably need, one hop at a time for all of them. See {@link Prefetch}. */
    public void expect(int[] connectionIds, int count) {
        for (int i = 0; i < count; i++) {
            ClientConnection client = world.connections.find(connectionIds[i]);
            if (client != null && client.lastWritten != null) {
                expected.add(client.lastWritten);
            }
        }
        long prefetched = 0;
        for (int i = 0; i < expected.size(); i++) {
            ServerActor actor = expected.get(i);
            prefetched += (long) actor.lanes.length
                    + actor.values.blobs.length
                    + world.changes.lanes.prefetch(Math.max(0, actor.row))
                    + (world.actors.findLive(actor.id()) == null ? 0 : 1);
        }
        for (int i = 0; i < expected.size(); i++) {
            prefetched += ActorAccess.get().prefetch(expected.get(i).actor);
        }
        Prefetch.keep(prefetched);
        expected.clear();
    }

    public RefusedCalls refusedCalls() {
        return calls.refused;
    }

    /** {@code route} is where the message came from. No gateway may speak for another's clients. */
    public void onInput(Route route, int connectionId, BitReader in) {
        ClientConnection client = world.connections.find(connectionId);
        if (client == null || !client.route.equals(route)) {
            counters.add(Counter.INPUTS_STALE);
            return;
        }
        if (world.inputNs - client.heardNs > CallLimits.OUTAGE_NS) {
            client.callLimits.onOutage(world.inputNs - client.heardNs, world.inputNs);
        }
        client.heardNs = world.inputNs;
        try {
            int kind = in.readInt(8);
            switch (kind) {
                case Messages.WRITE -> onWrite(client, in);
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
                case Messages.ACK -> client.exchange.onAck(in.readVarint());
                case Messages.MULTICAST_ACK -> world.multicasts.onAck(client, in.readVarint());
                default -> skip(kind, client, in);
            }
        } catch (MalformedException e) {
            counters.add(Counter.INPUTS_MALFORMED);
        }
    }

    private void skip(int kind, ClientConnection client, BitReader in) {
        if (kind < Messages.FIRST_SKIPPED) {
            counters.add(Counter.INPUTS_MALFORMED);
        } else if (kind < Messages.FIRST_SKIPPED_UNNUMBERED) {
            isNext(client, in);
        }
    }

    private void onWrite(ClientConnection client, BitReader in) {
        ServerActor target = world.actors.findLive(ActorId.read(in));
        int number = in.readVarint();
        int correctionsSeen = in.readVarint();
        if (target != null && !client.equals(target.authority)) {
            counters.add(Counter.WRITES_WITHOUT_AUTHORITY);
            return;
        }
        if (target == null || number - target.lastWrite <= 0 || correctionsSeen != target.corrections) {
            counters.add(Counter.WRITES_STALE);
            return;
        }
        ActorValues proposed = proposedByType[target.actorClass.id()];
        proposed.read(in, present);
        target.lastWrite = number;
        client.lastWritten = target;
        for (int property = present.nextSetBit(0); property >= 0; property = present.nextSetBit(property + 1)) {
            if (!isValid(target, property, proposed)
                    || (target.values.parentKey() != 0
                            && proposed.type.properties().get(property).isMovement())) {
                continue;
            }
            boolean isAllowed = isAllowedByGame(target, property, proposed);
            if (!target.isAlive()) {
                return;
            }
            if (isAllowed) {
                target.values.copyProperty(property, proposed);
                target.onChanged(property);
            } else {
                counters.add(Counter.WRITES_VETOED);
                target.correct(property);
            }
        }
        if (target.actorClass.isWatched()) {
            ActorAccess.get().reportChanges(target.actor, world.guard);
        }
    }

    private boolean isAllowedByGame(ServerActor target, int property, ActorValues proposed) {
        return world.guard.test(
                target.actor, () -> ActorAccess.get().allows(target.actor, property, target.values, proposed));
    }

    private boolean isValid(ServerActor target, int property, ActorValues proposed) {
        if (!proposed.type.properties().get(property).clientAuthority()) {
            counters.add(Counter.WRITES_WITHOUT_AUTHORITY);
            return false;
        }
        try {
            ActorAccess.get().validate(target.actor, property, proposed);
            return true;
        } catch (MalformedException e) {
            counters.add(Counter.WRITES_INVALID);
            return false;
        }
    }

    /** A message that is refused still uses up its number, so those after it run. */
    private boolean isNext(ClientConnection client, BitReader in) {
        if (!client.exchange.accept(in.readVarint())) {
            counters.add(Counter.CALLS_OUT_OF_ORDER);
            return false;
        }
        client.outbound.wake();
        return true;
    }
}
