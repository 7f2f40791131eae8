package io.throng.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.MulticastLog;
import io.throng.engine.internal.players.PlayerGroup;
import io.throng.engine.internal.publishing.Changes;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides where a Client RPC or a multicast goes. */
public final class CallRouter {
    private final WorldClock clock;
    private final ActorTable actors;
    private final MulticastLog multicasts;
    private final Changes changes;
    private final Counters counters;

    @Nullable
    CallWatcher watcher;

    boolean isFrozen;

    public CallRouter(
            WorldClock clock, ActorTable actors, MulticastLog multicasts, Changes changes, Counters counters) {
        this.clock = clock;
        this.actors = actors;
        this.multicasts = multicasts;
        this.changes = changes;
        this.counters = counters;
    }

    /** Sends one of the server's calls. Returns false if it has no client or group to go to. */
    public boolean send(ServerActor actor, int rpc, byte[] argument) {
        return send(actor, rpc, argument, null, false);
    }

    /** @param isFlooding whether the caller is past its {@link CallLimits#takeAllowance allowance} */
    boolean send(ServerActor actor, int rpc, byte[] argument, @Nullable Connection caller, boolean isFlooding) {
        if (isFrozen) {
            return true;
        }
        RpcDescription description = actor.values.type.rpcs().get(rpc);
        if (!description.isReliable() && argument.length > Messages.MAX_UNRELIABLE_ARGUMENT_BYTES) {
            // An unreliable call must fit one packet. Only a call relayed from a client can be too large here.
            counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED);
            return true;
        }
        byte[] call = Messages.call(actor.id(), rpc, argument, caller);
        List<Connection> receivers = actor.clients();
        if (description.kind() == RpcDescription.Kind.CLIENT) {
            if (receivers.isEmpty()) {
                return false;
            }
            receivers = receivers.size() == 1 ? receivers : receivers.subList(0, 1);
        }
        if (description.kind() == RpcDescription.Kind.GROUP && actor.isHidden()) {
            Group group = actor.handle.groupOfRpc(rpc);
            if (group == null) {
                return false;
            }
            receivers = receivers.stream().filter(group::contains).toList();
        }
        sendMentionedPrivateActors(description.argument(), argument);
        if (description.kind() == RpcDescription.Kind.CLIENT || actor.isOnlyForItsClients()) {
            int kind = description.isReliable() ? Messages.CALL : Messages.UNNUMBERED_CALL;
            for (int i = 0; i < receivers.size(); i++) {
                ClientConnection.of(receivers.get(i)).outbound.add(kind, actor, call);
            }
            // A hidden actor's other multicasts are left out, because their receivers cannot tell them from ordinary
            // ones.
            boolean isWatched = description.kind() == RpcDescription.Kind.CLIENT
                    || actor.isPrivate
                    || (caller == null
                            && (description.kind() == RpcDescription.Kind.BROADCAST
                                    || description.kind() == RpcDescription.Kind.GROUP));
            if (watcher != null && description.isReliable() && isWatched) {
                watcher.onSent(receivers, new Messages.Call(actor.id(), rpc, argument, null));
            }
            return true;
        }
        Audience audience = audienceOf(actor, description);
        int target =
                switch (audience) {
                    case GROUP -> PlayerGroup.idOf(actor.handle.groupOfRpc(rpc));
                    case EVERYONE, RADIUS -> 0;
                    default -> actor.slot();
                };
        if (audience == Audience.GROUP && target == 0) {
            return false;
        }
        // The log keeps the place of a call to the foreground too, in case the actor has gone when it is sent again.
        boolean needsPlace = audience == Audience.RADIUS
                || (audience == Audience.FOREGROUND
                        && description.isReliable()
                        && actor.values.type.movementFields() > 0);
        Call.Sphere sphere = needsPlace ? reachOf(actor, rpc) : null;
        if (!description.isReliable()) {
            byte[] message = Messages.unnumbered(Messages.UNNUMBERED_CALL, call);
            changes.onMulticast(new Call(audience, target, clock.nextOrder(), false, Caller.SERVER, message, sphere));
            return true;
        }
        Caller kind = caller == null ? Caller.SERVER : isFlooding ? Caller.FLOODER : Caller.CLIENT;
        changes.onMulticast(multicasts.add(
                actor, new Call(audience, target, clock.nextOrder(), true, kind, call, sphere), clock.gameNs()));
        // A boosted actor's multicast is left out, because its receivers cannot tell it from one to the foreground.
        if (watcher != null
                && caller == null
                && (audience == Audience.GROUP || description.kind() == RpcDescription.Kind.BROADCAST)) {
            watcher.onSent(
                    audience == Audience.GROUP
                            ? requireNonNull(actor.handle.groupOfRpc(rpc)).members()
                            : null,
                    new Messages.Call(actor.id(), rpc, argument, null));
        }
        return true;
    }

    /** Call it after the tick's last call, and before the tick is published. */
    public void endTick() {
        Call mark = multicasts.pollMark(changes.hasDestroyedHeldActor(), clock.gameNs());
        if (mark != null) {
            changes.onMulticast(mark);
        }
    }

    private static Call.Sphere reachOf(ServerActor actor, int rpc) {
        double[] pose = new double[Poses.SIZE];
        actor.handle.worldPose(pose);
        return new Call.Sphere(
                pose[0], pose[1], pose[2], actor.actorClass.rpcs().get(rpc).radiusMetres());
    }

    private Audience audienceOf(ServerActor actor, RpcDescription multicast) {
        if (isForEveryone(actor, multicast)) {
            return Audience.EVERYONE;
        }
        return switch (multicast.kind()) {
            case GROUP -> Audience.GROUP;
            case MIDGROUND -> Audience.MIDGROUND;
            case RADIUS -> Audience.RADIUS;
            default -> Audience.FOREGROUND;
        };
    }

    boolean isForEveryone(ServerActor actor, RpcDescription rpc) {
        return switch (rpc.kind()) {
            case BROADCAST -> true;
            case MULTICAST, MIDGROUND -> actors.boosts.contains(actor);
            case SERVER, CLIENT, GROUP, RADIUS -> false;
        };
    }

    /** Whether every outbox that this call would go through is less than {@code 1 / divisor} full. */
    public boolean hasRoom(ServerActor actor, int rpc, int divisor) {
        RpcDescription description = actor.values.type.rpcs().get(rpc);
        if (!description.isReliable() || description.kind() == RpcDescription.Kind.SERVER) {
            return true;
        }
        return actor.clients().stream()
                .limit(description.kind() == RpcDescription.Kind.CLIENT ? 1 : actor.isOnlyForItsClients() ? 2 : 0)
                .allMatch(client -> ClientConnection.of(client).outbound.isUnder(divisor));
    }

    void sendMentionedPrivateActors(Shape shape, byte[] value) {
        if (!shape.hasReferences()) {
            return;
        }
        for (long id : References.in(shape, value)) {
            ServerActor mentioned = ActorId.isPrivate(id) ? actors.findLive(id) : null;
            if (mentioned != null) {
                mentioned
                        .clients()
                        .forEach(client ->
                                ClientConnection.of(client).outbound.privates().need(mentioned));
            }
        }
    }
}
