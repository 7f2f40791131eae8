package io.throng.engine.internal.world;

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

/** Decides whether a client's call may run or be relayed, and does that. */
final class CallJudge {
    /** Other clients may fill only this share of a client's outbox, so that they cannot get it disconnected. */
    private static final int RELAY_OUTBOX_DIVISOR = 4;

    private static final int DRIVE_INDEX = 0xFFFF;
    private static final double MAX_REWIND_SECONDS = 1;
    /** A client's estimate of the time runs on between ticks. */
    private static final double AHEAD_SECONDS = 0.1;

    private final GameWorld world;
    private final Counters counters;
    private final Allowance relayedToEveryone;
    private double viewTime = Double.NaN;

    CallJudge(GameWorld world) {
        this.world = world;
        counters = world.counters;
        relayedToEveryone = CallLimits.forCrowd(world);
    }

    double viewTime() {
        return Double.isNaN(viewTime) ? world.time() : viewTime;
    }

    void onCall(ClientConnection client, BitReader in) {
        double now = world.time();
        double claimed = Messages.readViewTime(in, now);
        Messages.Call call = Messages.Call.read(in);
        ServerActor target = world.actors.findLive(call.actorId());
        if (target == null) {
            counters.add(Counter.CALLS_WITHOUT_ACTOR);
            return;
        }
        List<RpcDescription> rpcs = target.values.type.rpcs();
        RpcDescription rpc = rpcs.get(BitReader.below(call.rpc(), rpcs.size(), "an RPC"));
        double maxRewind = ActorAccess.get().maxRewindSeconds(target.actor, call.rpc());
        if (!rpc.callers().include(client.equals(target.authority), client.equals(target.ownership.connection()))) {
            counters.add(Counter.CALLS_WITHOUT_AUTHORITY);
        } else if (rpc.kind() == RpcDescription.Kind.GROUP && !isMember(client, target, call.rpc())) {
            counters.add(Counter.CALLS_OUTSIDE_GROUP);
        } else if (maxRewind > 0 && (claimed < now - maxRewind || claimed > now + AHEAD_SECONDS)) {
            counters.add(Counter.CALLS_BAD_VIEW_TIME);
        } else if (isWithinRate(client, target, call, rpc)) {
            viewTime = Math.max(now - MAX_REWIND_SECONDS, Math.min(now, claimed));
            try {
                run(client, target, call, rpc);
            } catch (MalformedException e) {
                counters.add(Counter.CALLS_INVALID);
            } finally {
                viewTime = Double.NaN;
            }
        }
    }

    /** A drive's input has the default limit of an RPC, under an index that no RPC has. */
    void onDriveInput(ClientConnection client, BitReader in) {
        ServerActor target = world.actors.findLive(ActorId.read(in));
        if (target == null) {
            counters.add(Counter.CALLS_WITHOUT_ACTOR);
        } else if (!target.actorClass.isDriven()) {
            counters.add(Counter.INPUTS_MALFORMED);
        } else if (!client.equals(target.client())) {
            counters.add(Counter.CALLS_WITHOUT_AUTHORITY);
        } else if (!client.callLimits.takeCall(target.actorClass.id(), DRIVE_INDEX, 0, world.timeNs())) {
            counters.add(Counter.CALLS_OVER_RATE);
        } else {
            ActorAccess.get().onDriveInput(target.actor, in);
        }
    }

    private void run(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        // A handler decodes the argument itself, so with no test there is no need to do that twice.
        boolean needsCheck =
                rpc.kind() != RpcDescription.Kind.SERVER || ActorAccess.get().isVetted(target.actor, call.rpc());
        if (needsCheck
                && !world.guard.test(
                        target.actor, ActorAccess.get().vetting(target.actor, call.rpc(), call.argument(), client))) {
            counters.add(Counter.CALLS_VETOED);
        } else if (rpc.kind() == RpcDescription.Kind.SERVER) {
            world.guard.run(target.actor, ActorAccess.get().handler(target.actor, call.rpc(), call.argument(), client));
        } else if (!mayRelay(client, target, call, rpc)) {
            counters.add(Counter.CALLS_OVER_RELAY_LIMIT);
        } else if (!target.isAlive() || !world.dispatch.send(target, call.rpc(), call.argument(), client)) {
            counters.add(Counter.CALLS_WITHOUT_RECEIVER);
        }
    }

    private static boolean isMember(ClientConnection client, ServerActor target, int rpc) {
        Group group = ActorAccess.get().groupOfRpc(target.actor, rpc);
        return group != null && group.contains(client);
    }

    /** A limit that the game declared drops the call. Otherwise a reliable call is promised to run, or its connection to end. */
    private boolean isWithinRate(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        double declared = ActorAccess.get().callsPerSecond(target.actor, call.rpc());
        if (client.callLimits.takeCall(target.actorClass.id(), call.rpc(), declared, world.timeNs())) {
            return true;
        }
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

    private boolean mayRelay(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        int bytes = CallLimits.relayedBytes(call.argument().length);
        Allowance crowd = ActorAccess.get().groupOfRpc(target.actor, call.rpc()) instanceof PlayerGroup group
                ? group.relayed
                : world.dispatch.isForEveryone(target, rpc) ? relayedToEveryone : null;
        return world.dispatch.hasRoom(target, call.rpc(), RELAY_OUTBOX_DIVISOR)
                && client.callLimits.takeRelayed(bytes, world.timeNs())
                && (crowd == null || !rpc.isReliable() || crowd.take(bytes, world.timeNs()));
    }
}
