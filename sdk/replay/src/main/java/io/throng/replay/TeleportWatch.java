package io.throng.replay;

import io.throng.model.Movement;
import java.util.HashMap;
import java.util.Map;

/**
 * Notices an actor's teleports. It also watches what the actor rides on, because a parent's teleport carries a rider along without
 * changing the rider's own count.
 */
final class TeleportWatch {
    private final Movement movement;
    private Map<Movement, Integer> counts = Map.of();

    TeleportWatch(Movement movement) {
        this.movement = movement;
    }

    /** Whether there has been a teleport since the last call. */
    boolean poll() {
        Map<Movement, Integer> before = counts;
        counts = new HashMap<>();
        boolean hasTeleported = false;
        // A client's parents can form a loop while some of its updates are late.
        for (Movement each = movement;
                each != null && !counts.containsKey(each);
                each = each.parentMovement().orElse(null)) {
            int count = each.teleports();
            counts.put(each, count);
            hasTeleported |= before.getOrDefault(each, count) != count;
        }
        return hasTeleported;
    }
}
