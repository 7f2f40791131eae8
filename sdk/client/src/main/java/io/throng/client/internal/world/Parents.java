package io.throng.client.internal.world;

import io.throng.client.internal.replica.ActorSlots;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the actor that a rider rides on. A rider may still name a destroyed parent, so each slot's last occupant is
 * kept.
 */
final class Parents {
    private final ActorSlots<ClientActor> slots;
    private final Map<Integer, ClientActor> gone = new HashMap<>();
    private boolean isNeeded;

    Parents(ActorSlots<ClientActor> slots) {
        this.slots = slots;
    }

    void onWelcome(WorldDescription world) {
        isNeeded = world.types().stream().anyMatch(type -> type.parentField() >= 0);
    }

    void onEnd(ClientActor actor) {
        if (isNeeded
                && !ActorId.isPrivate(actor.id())
                && actor.binding.local.type().movementFields() > 0) {
            gone.put(ActorId.slot(actor.id()), actor);
        }
    }

    @Nullable
    MorpheusActor find(int key) {
        ClientActor found = slots.at(Poses.slot(key));
        found = found != null && Poses.key(found.id()) == key ? found : gone.get(Poses.slot(key));
        return found != null && Poses.key(found.id()) == key ? found.actor : null;
    }
}
