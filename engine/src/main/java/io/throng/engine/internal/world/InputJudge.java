package io.throng.engine.internal.world;

import io.throng.model.DisconnectReason;
import io.throng.model.Focus;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.RpcDescription;
import java.util.BitSet;
import java.util.List;

/** Decides what a client's messages may do. Whatever it refuses is counted, and changes nothing. */
public final class InputJudge {
    /** Other clients may fill only this share of a client's outbox, so that they cannot get it disconnected. */
    private static final int RELAY_OUTBOX_DIVISOR = 4;

    private final GameWorld world;
    private final Counters counters;
    private final ActorValues[] proposedByType;
    private final BitSet present = new BitSet();

    InputJudge(GameWorld world, List<ActorType> types) {
        this.world = world;
        counters = world.counters;
        proposedByType = types.stream().map(ActorValues::new).toArray(ActorValues[]::new);
    }

    /** {@code route} is where the message came from. No gateway may speak for another's clients. */
    public void onInput(Route route, int connectionId, BitReader in) {
        ClientConnection client = world.connections.find(connectionId);
        if (client == null || !client.route.equals(route)) {
            counters.add(Counter.INPUTS_STALE);
            return;
        }
        try {
            switch (in.readInt(8)) {
                case Messages.WRITE -> onWrite(client, in);
                case Messages.UNRELIABLE_CALL -> onCall(client, Messages.Call.read(in));
                case Messages.CALL -> {
                    if (isNext(client, in)) {
                        onCall(client, Messages.Call.read(in));
                    }
                }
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
                default -> counters.add(Counter.INPUTS_MALFORMED);
            }
        } catch (MalformedException e) {
            counters.add(Counter.INPUTS_MALFORMED);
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
        for (int property = present.nextSetBit(0); property >= 0; property = present.nextSetBit(property + 1)) {
            if (!isValid(target, property, proposed)) {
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

    private void onCall(ClientConnection client, Messages.Call call) {
        ServerActor target = world.actors.findLive(call.actorId());
        if (target == null) {
            counters.add(Counter.CALLS_WITHOUT_ACTOR);
            return;
        }
        List<RpcDescription> rpcs = target.values.type.rpcs();
        RpcDescription rpc = rpcs.get(BitReader.below(call.rpc(), rpcs.size(), "an RPC"));
        if (!rpc.callers().include(client.equals(target.authority), client.equals(target.ownership.connection()))) {
            counters.add(Counter.CALLS_WITHOUT_AUTHORITY);
            return;
        }
        if (!isWithinLimits(client, target, call, rpc)) {
            return;
        }
        try {
            if (!world.guard.test(
                    target.actor, ActorAccess.get().vetting(target.actor, call.rpc(), call.argument(), client))) {
                counters.add(Counter.CALLS_VETOED);
            } else if (rpc.kind() == RpcDescription.Kind.SERVER) {
                world.guard.run(
                        target.actor, ActorAccess.get().handler(target.actor, call.rpc(), call.argument(), client));
            } else if (!target.isAlive() || !world.dispatch.send(target, call.rpc(), call.argument(), client)) {
                counters.add(Counter.CALLS_WITHOUT_RECEIVER);
            }
        } catch (MalformedException e) {
            counters.add(Counter.CALLS_INVALID);
        }
    }

    /** A limit that the game declared drops the call. Otherwise a reliable call is promised to run, or its connection to end. */
    private boolean isWithinLimits(
            ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        double declared = ActorAccess.get().callsPerSecond(target.actor, call.rpc());
        if (!client.callLimits.takeCall(target.actorClass.id(), call.rpc(), declared, world.timeNs())) {
            counters.add(Counter.CALLS_OVER_RATE);
            if (declared == 0 && rpc.isReliable()) {
                world.connections.end(
                        client,
                        DisconnectReason.RATE_LIMITED,
                        "this client called " + target.values.type.name() + "." + rpc.name() + " more than "
                                + CallLimits.DEFAULT_PER_SECOND + " times a second");
            }
            return false;
        }
        if (rpc.kind() != RpcDescription.Kind.SERVER
                && !(world.dispatch.hasRoom(target, call.rpc(), RELAY_OUTBOX_DIVISOR)
                        && client.callLimits.takeRelayed(call.argument().length, world.timeNs()))) {
            counters.add(Counter.CALLS_OVER_RELAY_LIMIT);
            return false;
        }
        return true;
    }
}
