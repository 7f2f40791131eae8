package io.throng.engine.internal.world;

import io.throng.model.CallRefusal;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.limits.Allowance;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.RpcDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a client's call may run or be relayed, and does that. */
final class CallJudge {
    /** Other clients may fill only this share of a client's outbox, so that they cannot get it disconnected. */
    private static final int RELAY_OUTBOX_DIVISOR = 4;

    private static final int DRIVE_INDEX = 0xFFFF;
    private static final double MAX_REWIND_SECONDS = 1;
    /** A client's estimate of the time runs on between ticks. */
    private static final double AHEAD_SECONDS = 0.1;

    final RefusedCalls refused;

    private final GameWorld world;
    private final Counters counters;
    private final Allowance relayedToEveryone;
    private double viewTime = Double.NaN;

    CallJudge(GameWorld world) {
        this.world = world;
        counters = world.counters;
        refused = new RefusedCalls(counters);
        relayedToEveryone = CallLimits.forCrowd(world);
    }

    double viewTime() {
        return Double.isNaN(viewTime) ? world.time() : viewTime;
    }

    /** The caller of a numbered call is told if it is refused. */
    void onCall(ClientConnection client, BitReader in, boolean isNumbered) {
        double claimed = Messages.readViewTime(in, world.time());
        int heardTick = in.readInt(32);
        Messages.Call call = Messages.Call.read(in);
        ServerActor target = world.actors.findLive(call.actorId());
        CallRefusal refusal = target == null ? CallRefusal.NO_ACTOR : judge(client, target, call, claimed, heardTick);
        if (refusal != null) {
            refused.add(target == null ? RefusedCalls.UNKNOWN_RPC : nameOf(target, call), refusal);
            if (isNumbered) {
                client.outbound.refuse(world.changes.nextOrder(), client.exchange.lastHandled(), refusal);
            }
        }
    }

    /** A drive's input has the default limit of an RPC, under an index that no RPC has. */
    void onDriveInput(ClientConnection client, BitReader in) {
        ServerActor target = world.actors.findLive(ActorId.read(in));
        int givenTick = in.readVarint();
        if (target == null) {
            counters.add(Counter.CALLS_WITHOUT_ACTOR);
        } else if (!target.actorClass.isDriven()) {
            counters.add(Counter.INPUTS_MALFORMED);
        } else if (!client.equals(target.client())) {
            counters.add(Counter.CALLS_WITHOUT_AUTHORITY);
        } else if (target.authority == null && !target.ownership.isHeldSince(client, givenTick)) {
            counters.add(Counter.INPUTS_STALE);
        } else if (!client.callLimits.takeCall(target.actorClass.id(), DRIVE_INDEX, 0, world.inputNs)) {
            counters.add(Counter.CALLS_OVER_RATE);
        } else {
            ActorAccess.get().onDriveInput(target.actor, in);
        }
    }

    /** Runs or relays the call, or returns why not. */
    private @Nullable CallRefusal judge(
            ClientConnection client, ServerActor target, Messages.Call call, double claimed, int heardTick) {
        double now = world.time();
        List<RpcDescription> rpcs = target.values.type.rpcs();
        RpcDescription rpc = rpcs.get(BitReader.below(call.rpc(), rpcs.size(), "an RPC"));
        double maxRewind = ActorAccess.get().maxRewindSeconds(target.actor, call.rpc());
        if (!rpc.callers().include(client.equals(target.authority), target.ownership.isHeldSince(client, heardTick))) {
            return CallRefusal.NOT_ALLOWED;
        } else if (rpc.kind() == RpcDescription.Kind.GROUP && !isMember(client, target, call.rpc())) {
            return CallRefusal.OUTSIDE_GROUP;
        } else if (maxRewind > 0 && (claimed < now - maxRewind || claimed > now + AHEAD_SECONDS)) {
            return CallRefusal.BAD_VIEW_TIME;
        } else if (!isWithinRate(client, target, call, rpc)) {
            return CallRefusal.OVER_LIMIT;
        }
        viewTime = Math.max(now - MAX_REWIND_SECONDS, Math.min(now, claimed));
        try {
            return run(client, target, call, rpc);
        } catch (MalformedException e) {
            return CallRefusal.INVALID;
        } finally {
            viewTime = Double.NaN;
        }
    }

    private @Nullable CallRefusal run(
            ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        // A handler decodes the argument itself, so with no test there is no need to do that twice.
        boolean needsCheck =
                rpc.kind() != RpcDescription.Kind.SERVER || ActorAccess.get().isVetted(target.actor, call.rpc());
        if (needsCheck
                && !world.guard.test(
                        target.actor, ActorAccess.get().vetting(target.actor, call.rpc(), call.argument(), client))) {
            return CallRefusal.VETOED;
        } else if (rpc.kind() == RpcDescription.Kind.SERVER) {
            world.guard.run(target.actor, ActorAccess.get().handler(target.actor, call.rpc(), call.argument(), client));
        } else if (!mayRelay(client, target, call, rpc)) {
            return CallRefusal.OVER_RELAY_LIMIT;
        } else if (!target.isAlive() || !world.dispatch.send(target, call.rpc(), call.argument(), client)) {
            return CallRefusal.NO_RECEIVER;
        }
        return null;
    }

    private static String nameOf(ServerActor target, Messages.Call call) {
        return target.values.type.name() + "."
                + target.values.type.rpcs().get(call.rpc()).name();
    }

    private static boolean isMember(ClientConnection client, ServerActor target, int rpc) {
        Group group = ActorAccess.get().groupOfRpc(target.actor, rpc);
        return group != null && group.contains(client);
    }

    /** A client that passes the default limit with a reliable call is flooding, and is ended. */
    private boolean isWithinRate(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        double declared = ActorAccess.get().callsPerSecond(target.actor, call.rpc());
        if (client.callLimits.takeCall(target.actorClass.id(), call.rpc(), declared, world.inputNs)) {
            return true;
        }
        if (declared == 0 && rpc.isReliable()) {
            world.connections.end(
                    client,
                    DisconnectReason.RATE_LIMITED,
                    "this client called " + nameOf(target, call) + " more than " + CallLimits.DEFAULT_PER_SECOND
                            + " times a second");
        }
        return false;
    }

    private boolean mayRelay(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        int bytes = CallLimits.relayedBytes(call.argument().length);
        Allowance crowd = ActorAccess.get().groupOfRpc(target.actor, call.rpc()) instanceof PlayerGroup group
                ? group.relayed
                : world.dispatch.isForEveryone(target, rpc) ? relayedToEveryone : null;
        return world.dispatch.hasRoom(target, call.rpc(), RELAY_OUTBOX_DIVISOR)
                && client.callLimits.takeRelayed(bytes, world.inputNs)
                && (crowd == null || !rpc.isReliable() || crowd.take(bytes, world.inputNs));
    }
}
