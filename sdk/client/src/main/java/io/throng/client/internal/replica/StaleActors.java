package io.throng.client.internal.replica;

import io.throng.model.internal.values.ActorId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The shared actors that a client held when it changed gateways, until the new gateway confirms that they exist and who
 * owns them.
 */
final class StaleActors {
    final Set<ReplicaActor> unseen = new LinkedHashSet<>();
    final Set<ReplicaActor> owned = new LinkedHashSet<>();

    StaleActors(List<ReplicaActor> held) {
        held.stream().filter(actor -> !ActorId.isPrivate(actor.id())).forEach(unseen::add);
        unseen.stream().filter(ReplicaActor::isOwned).forEach(owned::add);
    }
}
