package io.throng.loadtest.internal.run;

import io.throng.arena.Arena;
import io.throng.client.Disconnect;
import io.throng.client.internal.replica.Replica;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Comparison;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How the full bots' replicas compare with the frozen world.
 *
 * @param actors the moving actors in the world
 * @param actorsSeen the fewest of them that a full bot holds
 */
record Verdict(int actors, int actorsSeen, List<String> mismatches) {
    static Verdict of(List<ActorImage> world, Collection<Replica> replicas) {
        Set<String> movingTypes = ActorClasses.of(new Arena()).types().stream()
                .filter(type -> type.movementFields() > 0)
                .map(ActorType::name)
                .collect(Collectors.toSet());
        Set<Long> moving = world.stream()
                .filter(actor -> movingTypes.contains(actor.type()))
                .map(ActorImage::id)
                .collect(Collectors.toSet());
        long fewest = replicas.stream()
                .mapToLong(replica -> replica.actors()
                        .filter(actor -> moving.contains(actor.id()))
                        .count())
                .min()
                .orElse(0);
        return new Verdict(
                moving.size(),
                (int) fewest,
                replicas.stream()
                        .flatMap(replica -> Comparison.mismatches(world, replica).stream())
                        .toList());
    }

    /** With no engine to compare with, all that is known is how many actors the bots hold. */
    static Verdict unchecked(Collection<Replica> replicas) {
        int fewest = replicas.stream()
                .mapToInt(replica ->
                        Levels.ALL.stream().mapToInt(replica.stats()::held).sum())
                .min()
                .orElse(0);
        return new Verdict(fewest, fewest, List.of());
    }

    /** Why the run failed, if it did. Being slow is not a reason. */
    List<String> failures(Meter meter) {
        List<String> failures = new ArrayList<>();
        if (!meter.drops.isEmpty()) {
            Disconnect first = meter.drops.get(0);
            failures.add(meter.drops.size() + " bots were refused or dropped, the first with " + first.reason() + ": "
                    + first.detail());
        }
        if (meter.neverJoined > 0) {
            failures.add(meter.neverJoined + " bots never finished joining");
        }
        if (!mismatches.isEmpty()) {
            failures.add(mismatches.size() + " replica values differ from the engine's, such as " + mismatches.get(0));
        } else if (actorsSeen < actors) {
            failures.add("no full bot was left to compare with the engine");
        }
        if (meter.rpcsLost > 0 || meter.rpcsDuplicated > 0) {
            failures.add(meter.rpcsLost + " reliable RPCs were lost and " + meter.rpcsDuplicated + " ran twice");
        }
        return failures;
    }
}
