package io.throng.client.internal.replica;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actors that the engine sends a client itself, past the gateway's mirror: private actors, and departed ones. */
public final class DirectActors {
    private final Replica replica;
    private final Replica.Listener listener;

    /** The actors that exist only for the calls of the present tick's events. */
    private final List<ReplicaActor> departed = new ArrayList<>();

    DirectActors(Replica replica, Replica.Listener listener) {
        this.replica = replica;
        this.listener = listener;
    }

    /**
     * Spawns an actor that the client never held, and that is now destroyed or hidden, so that its calls can run. It is destroyed
     * at the end of the tick's events.
     */
    public void onDeparted(BitReader in) {
        ActorUpdates.read(in, new ActorUpdates.Listener() {
            @Override
            public ActorValues onActor(long id, int type, int roles) {
                checkType(type);
                if (ActorId.isPrivate(id) || replica.find(id) != null) {
                    return new ActorValues(replica.description().types().get(type));
                }
                ReplicaActor actor = replica.create(id, type);
                departed.add(actor);
                listener.onSpawn(actor);
                return withRoles(actor, roles);
            }

            @Override
            public void onGone(long id) {}
        });
    }

    public void onPrivateUpdates(int tick, BitReader updates) {
        replica.stats().eventBytes += updates.remainingBits() / 8;
        List<ReplicaActor> updated = new ArrayList<>();
        ActorUpdates.read(updates, new ActorUpdates.Listener() {
            @Override
            public ActorValues onActor(long id, int type, int roles) {
                ReplicaActor actor = findPrivate(id);
                if (actor == null) {
                    actor = replica.add(id, checkType(type));
                    listener.onSpawn(actor);
                }
                updated.add(actor);
                return withRoles(actor, roles);
            }

            @Override
            public void onGone(long id) {
                // The actor is not here if an upgrade of the server has removed its type.
                ReplicaActor actor = findPrivate(id);
                if (actor != null) {
                    replica.remove(actor);
                }
            }
        });
        updated.forEach(actor -> actor.onPrivateUpdate(tick));
    }

    void onTickEnd() {
        while (!departed.isEmpty()) {
            ReplicaActor actor = departed.remove(0);
            if (actor.equals(replica.find(actor.id()))) {
                replica.remove(actor);
            }
        }
    }

    private @Nullable ReplicaActor findPrivate(long id) {
        if (!ActorId.isPrivate(id)) {
            throw new MalformedException("a private update names a shared actor");
        }
        return replica.find(id);
    }

    private int checkType(int type) {
        return BitReader.below(type, replica.description().types().size(), "a type");
    }

    private ActorValues withRoles(ReplicaActor actor, int roles) {
        actor.setOwned(Roles.isOwner(roles));
        listener.onRoleKnown(actor, roles);
        return actor.values();
    }
}
