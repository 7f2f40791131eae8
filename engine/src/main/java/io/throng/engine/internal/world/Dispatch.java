package io.throng.engine.internal.world;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Connection;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.References;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides where a Client RPC or a multicast goes. */
final class Dispatch {
    private final GameWorld world;

    Dispatch(GameWorld world) {
        this.world = world;
    }

    /** Returns false if it has no client or group to go to. */
    boolean send(ServerActor actor, int rpc, byte[] argument, @Nullable Connection caller) {
        RpcDescription description = actor.values.type.rpcs().get(rpc);
        if (!description.isReliable() && argument.length > Messages.MAX_UNRELIABLE_ARGUMENT_BYTES) {
            // Only a client's can be so large. A gateway sends an unreliable call in one packet.
            world.counters.add(Counter.UNRELIABLE_CALLS_DROPPED);
            return true;
        }
        byte[] call = Messages.call(actor.id(), rpc, argument, caller);
        List<ClientConnection> receivers = actor.clients();
        if (description.kind() == RpcDescription.Kind.CLIENT) {
            if (receivers.isEmpty()) {
                return false;
            }
            receivers = receivers.subList(0, 1);
        }
        hurryPrivateArguments(description, argument);
        if (description.kind() == RpcDescription.Kind.CLIENT || actor.isPrivate) {
            int kind = description.isReliable() ? Messages.CALL : Messages.UNRELIABLE_CALL;
            for (int i = 0; i < receivers.size(); i++) {
                receivers.get(i).outbound.add(world.changes.nextOrder(), kind, actor, call);
            }
        } else if (description.kind() == RpcDescription.Kind.GROUP) {
            int group = PlayerGroup.idOf(ActorAccess.get().groupOfRpc(actor.actor, rpc));
            if (group == 0) {
                return false;
            }
            int order = world.changes.nextOrder();
            world.changes.multicast(out -> out.groupCall(order, group, description.isReliable(), call));
        } else if (description.kind() == RpcDescription.Kind.MIDGROUND && !isForEveryone(actor, description)) {
            world.changes.multicast(out -> out.midgroundCall(ActorId.slot(actor.id()), call));
        } else {
            int order = world.changes.nextOrder();
            int slot = isForEveryone(actor, description) ? DownlinkWriter.EVERYONE : ActorId.slot(actor.id());
            world.changes.multicast(out -> out.multicast(order, slot, description.isReliable(), call));
        }
        return true;
    }

    boolean isForEveryone(ServerActor actor, RpcDescription rpc) {
        return switch (rpc.kind()) {
            case BROADCAST -> true;
            case MULTICAST, MIDGROUND -> world.boosts.contains(actor);
            case SERVER, CLIENT, GROUP -> false;
        };
    }

    /** Whether each outbox that this call would go through is less than one part in {@code divisor} full. */
    boolean hasRoom(ServerActor actor, int rpc, int divisor) {
        RpcDescription description = actor.values.type.rpcs().get(rpc);
        if (!description.isReliable() || description.kind() == RpcDescription.Kind.SERVER) {
            return true;
        }
        return actor.clients().stream()
                .limit(description.kind() == RpcDescription.Kind.CLIENT ? 1 : actor.isPrivate ? 2 : 0)
                .allMatch(client -> client.outbound.isUnder(divisor));
    }

    private void hurryPrivateArguments(RpcDescription description, byte[] argument) {
        for (long id : References.in(description.argument(), argument)) {
            ServerActor mentioned = ActorId.isPrivate(id) ? world.actors.findLive(id) : null;
            if (mentioned != null) {
                mentioned.clients().forEach(client -> client.outbound.privates().need(mentioned));
            }
        }
    }
}
