package io.throng.engine.internal.calls;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.TokenBucket;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.ConnectionTable;
import io.throng.engine.internal.players.PlayerGroup;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ActorId;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Checks each call from a client, and then runs it, relays it to other clients, or refuses it. */
public final class CallValidator {
    /** Other clients may fill only this share of a client's outbox, so that they cannot get it disconnected. */
    private static final int RELAY_OUTBOX_DIVISOR = 4;

    private static final int DRIVE_INDEX = 0xFFFF;
    private static final double MAX_REWIND_SECONDS = 1;
    /** How far ahead of the engine a view time may be, since a client's estimate of the time advances between ticks. */
    private static final double AHEAD_SECONDS = 0.1;

    private final WorldClock clock;
    private final ActorTable actors;
    private final ConnectionTable connections;
    private final CallRouter router;
    private final GameGuard guard;
    private final Counters counters;
    private final CallCounts counts;
    private final Answers answers;
    private final int budgetKbps;
    private final Map<Connection, CallLimits> limits = new HashMap<>();
    private final TokenBucket relayedToEveryone;

    /** The keys are weak, because the API has no call that disposes of a group. */
    private final Map<Group, TokenBucket> relayedToGroups = new WeakHashMap<>();

    private double viewTime = Double.NaN;

    public CallValidator(
            WorldClock clock,
            ActorTable actors,
            ConnectionTable connections,
            CallRouter router,
            CallCounts counts,
            Timers timers,
            int budgetKbps,
            GameGuard guard,
            Counters counters) {
        this.clock = clock;
        this.actors = actors;
        this.connections = connections;
        this.router = router;
        this.budgetKbps = budgetKbps;
        this.guard = guard;
        this.counters = counters;
        this.counts = counts;
        answers = new Answers(timers, router, counts);
        relayedToEveryone = CallLimits.forAudience(budgetKbps, clock.inputNs());
    }

    /** Inside a client's call, the time that its player was viewing. Anywhere else it is the present. */
    public double viewTime() {
        return Double.isNaN(viewTime) ? clock.seconds() : viewTime;
    }

    public void watch(CallWatcher watcher) {
        router.watcher = watcher;
    }

    /**
     * For the end of a load test: from now on, clients' calls are acknowledged and watched but not run, and the server's are not sent.
     * That ends any exchange in which each call prompts another.
     */
    public void freeze() {
        router.isFrozen = true;
    }

    /** The player has left. */
    public void forget(Connection player) {
        limits.remove(player);
    }

    /** See {@link CallLimits#onOutage}. */
    void onOutage(ClientConnection client, long lengthNs) {
        limitsOf(client).onOutage(lengthNs, clock.inputNs());
    }

    /** Handles a call. If a numbered (reliable) call is refused, its caller is told why. */
    void onCall(ClientConnection client, BitReader in, boolean isNumbered) {
        double claimed = Messages.readViewTime(in, clock.seconds());
        int heardTick = in.readInt(32);
        Messages.Call call = Messages.Call.read(in);
        ServerActor target = findVisible(client, call.actorId());
        int row = target == null ? CallCounts.UNKNOWN_RPC : rowOf(target, call);
        counts.onClientCall(row);
        CallRefusal refusal = target == null
                ? CallRefusal.NO_ACTOR
                : runOrRefuse(client, target, call, claimed, heardTick, isNumbered);
        if (refusal != null) {
            counts.onRefused(row, refusal);
            if (isNumbered) {
                client.outbound.refuse(client.mailbox.lastHandled(), refusal);
            }
        }
        if (isNumbered && router.watcher != null) {
            router.watcher.onHandled(client, call);
        }
    }

    /** A drive's inputs are limited like the calls of an RPC with the default limit, under {@link #DRIVE_INDEX}. */
    void onDriveInput(ClientConnection client, BitReader in) {
        ServerActor target = findVisible(client, ActorId.read(in));
        int givenTick = in.readVarint();
        if (target == null) {
            counters.add(GameCounter.CALLS_WITHOUT_ACTOR);
        } else if (!target.actorClass.isDriven()) {
            counters.add(EngineCounter.INPUTS_MALFORMED);
        } else if (!client.equals(target.client())) {
            counters.add(GameCounter.CALLS_WITHOUT_AUTHORITY);
        } else if (target.authority == null && !target.isOwnedSince(client, givenTick)) {
            counters.add(EngineCounter.INPUTS_STALE);
        } else if (!limitsOf(client).takeCall(target.actorClass.id(), DRIVE_INDEX, 0, clock.inputNs())) {
            counters.add(EngineCounter.CALLS_OVER_RATE);
        } else {
            target.handle.drive().onInputs(in);
        }
    }

    /** Runs or relays the call, or returns why not. */
    private @Nullable CallRefusal runOrRefuse(
            ClientConnection client,
            ServerActor target,
            Messages.Call call,
            double claimed,
            int heardTick,
            boolean isNumbered) {
        if (router.isFrozen) {
            return null;
        }
        double now = clock.seconds();
        RpcDescription rpc = target.values.type.rpcs().get(call.rpc());
        double maxRewind = target.actorClass.rpcs().get(call.rpc()).maxRewindSeconds();
        if (!rpc.callers().include(client.equals(target.authority), target.isOwnedSince(client, heardTick))) {
            return CallRefusal.NOT_ALLOWED;
        } else if (rpc.kind() == RpcDescription.Kind.GROUP && !isMember(client, target, call.rpc())) {
            return CallRefusal.OUTSIDE_GROUP;
        } else if (maxRewind > 0 && (claimed < now - maxRewind || claimed > now + AHEAD_SECONDS)) {
            return CallRefusal.BAD_VIEW_TIME;
        } else if (rpc.answer() != null && !isNumbered) {
            return CallRefusal.INVALID;
        } else if (!isWithinRate(client, target, call, rpc) || (rpc.answer() != null && !answers.hasRoomFor(client))) {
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
        if (!target.handle.allowsCall(call.rpc(), call.argument(), client)) {
            return CallRefusal.VETOED;
        } else if (rpc.answer() != null) {
            answers.run(client, target.actorClass, call.rpc(), answer -> runHandler(client, target, call, answer));
        } else if (rpc.kind() == RpcDescription.Kind.SERVER) {
            runHandler(client, target, call, AnswerSink.NONE);
        } else if (!mayRelay(client, target, call, rpc)) {
            return CallRefusal.OVER_RELAY_LIMIT;
        } else if (!target.isAlive()
                || !router.send(target, call.rpc(), call.argument(), client, isFlooding(client, call, rpc))) {
            return CallRefusal.NO_RECEIVER;
        }
        return null;
    }

    private void runHandler(ClientConnection client, ServerActor target, Messages.Call call, AnswerSink answer) {
        guard.run(target.actor, target.handle.handler(call.rpc(), call.argument(), client, answer));
    }

    /** A client is not told that an actor which is hidden from it still exists. */
    private @Nullable ServerActor findVisible(ClientConnection client, long actorId) {
        ServerActor found = actors.findLive(actorId);
        return found == null || found.isHiddenFrom(client) ? null : found;
    }

    private CallLimits limitsOf(ClientConnection client) {
        CallLimits found = limits.get(client);
        if (found == null) {
            found = new CallLimits(clock.inputNs());
            limits.put(client, found);
        }
        return found;
    }

    /** @throws MalformedException if the actor has no such RPC */
    private int rowOf(ServerActor target, Messages.Call call) {
        return counts.rowOf(
                target.actorClass,
                BitReader.below(call.rpc(), target.values.type.rpcs().size(), "an RPC"));
    }

    private static boolean isMember(ClientConnection client, ServerActor target, int rpc) {
        Group group = target.handle.groupOfRpc(rpc);
        return group != null && group.contains(client);
    }

    /**
     * Counts the call against its limit. A client whose reliable calls exceed the default limit is flooding, and is
     * disconnected.
     */
    private boolean isWithinRate(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        double declared = target.actorClass.rpcs().get(call.rpc()).callsPerSecond();
        if (limitsOf(client).takeCall(target.actorClass.id(), call.rpc(), declared, clock.inputNs())) {
            return true;
        }
        if (declared == 0 && rpc.isReliable()) {
            connections.end(
                    client,
                    DisconnectReason.RATE_LIMITED,
                    "this client called " + counts.nameOf(rowOf(target, call)) + " more than "
                            + CallLimits.DEFAULT_PER_SECOND + " times a second");
        }
        return false;
    }

    /** Counts a reliable multicast against its caller's allowance. */
    private boolean isFlooding(ClientConnection client, Messages.Call call, RpcDescription rpc) {
        return rpc.isReliable()
                && rpc.kind() != RpcDescription.Kind.CLIENT
                && !limitsOf(client).takeAllowance(CallLimits.relayedBytes(call.argument().length), clock.inputNs());
    }

    private boolean mayRelay(ClientConnection client, ServerActor target, Messages.Call call, RpcDescription rpc) {
        int bytes = CallLimits.relayedBytes(call.argument().length);
        TokenBucket audienceLimit = target.handle.groupOfRpc(call.rpc()) instanceof PlayerGroup group
                ? relayedToGroups.computeIfAbsent(group, unused -> CallLimits.forAudience(budgetKbps, clock.inputNs()))
                : router.isForEveryone(target, rpc) ? relayedToEveryone : null;
        return router.hasRoom(target, call.rpc(), RELAY_OUTBOX_DIVISOR)
                && limitsOf(client).takeRelayed(bytes, clock.inputNs())
                && (audienceLimit == null || !rpc.isReliable() || audienceLimit.take(bytes, clock.inputNs()));
    }
}
