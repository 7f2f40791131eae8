package io.throng.client.internal.world;

import io.throng.model.Level;
import io.throng.model.internal.hosting.ActorClass;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs the level and change callbacks of the actors that an update touched, once the whole update has been applied. */
final class Callbacks {
    private final List<ClientActor> touched = new ArrayList<>();
    /** Watched actors with references, whose values change when their targets come and go. */
    private final Set<ClientActor> referrers = new LinkedHashSet<>();

    private boolean hasRosterChanged;

    void onBegin(ClientActor actor) {
        hasRosterChanged = true;
        actor.knownLevel = actor.level();
        ActorClass type = actor.binding.local();
        if (type.isWatched()
                && type.type().properties().stream()
                        .anyMatch(property -> property.shape().hasReferences())) {
            referrers.add(actor);
        }
    }

    void onEnd(ClientActor actor) {
        hasRosterChanged = true;
        referrers.remove(actor);
    }

    void touch(ClientActor actor) {
        if (!actor.isTouched) {
            actor.isTouched = true;
            touched.add(actor);
        }
    }

    void run() {
        if (hasRosterChanged) {
            hasRosterChanged = false;
            referrers.forEach(this::touch);
        }
        for (ClientActor actor : touched) {
            actor.isTouched = false;
            if (actor.isAlive) {
                report(actor);
            }
        }
        touched.clear();
    }

    private void report(ClientActor actor) {
        Level old = actor.knownLevel;
        actor.knownLevel = actor.level();
        if (old != actor.knownLevel) {
            actor.handle.levelChanged(old);
        }
        actor.handle.reportChanges();
    }
}
