package io.throng.client.internal.world;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The actors that have something to do on each poll: a tick hook, or a drive that this client may be the driver of. */
final class Ticking {
    private final List<ClientActor> hooked = new ArrayList<>();
    private final Set<ClientActor> driven = new LinkedHashSet<>();
    private boolean hasDead;

    void onBegin(ClientActor actor) {
        if (actor.binding.local().ticks()) {
            hooked.add(actor);
        }
    }

    void onRole(ClientActor actor) {
        if (actor.binding.local().isDriven()) {
            driven.add(actor);
        }
    }

    void onEnd(ClientActor actor) {
        hasDead |= actor.binding.local().ticks();
    }

    void advance(double seconds) {
        if (!driven.isEmpty()) {

            driven.removeIf(actor -> !actor.handle.drive().predict());
        }
        if (hasDead) {
            hooked.removeIf(actor -> !actor.isAlive);
            hasDead = false;
        }
        for (ClientActor actor : hooked) {
            actor.handle.tick(seconds);
        }
    }
}
