package io.throng.loadtest.internal.run;

import io.throng.client.Disconnect;
import io.throng.client.internal.replica.Replica;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.ActorId;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Comparison;
import io.throng.testkit.internal.compare.Holdings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the bots' replicas compare with the frozen world.
 *
 * @param actors the shared moving actors in the world
 * @param actorsSeen the fewest of them that a bot holds
 */
record Verdict(int actors, int actorsSeen, boolean hasReplicas, List<Comparison.Mismatch> mismatches) {
    static final Verdict NO_REPLICAS = new Verdict(0, 0, false, List.of());

    static Verdict of(List<ActorImage> world, List<Roster.View> views) {
        return views.stream()
                .map(view -> of(world, Holdings.of(view.replica(), view.decoded()), ""))
                .reduce(NO_REPLICAS, Verdict::and);
    }

    /** @param where goes at the end of each mismatch's text */
    static Verdict of(List<ActorImage> world, Holdings held, String where) {
        Set<String> movingTypes = held.description().types().stream()
                .filter(type -> type.movementFields() > 0)
                .map(ActorType::name)
                .collect(Collectors.toSet());
        Set<Long> moving = world.stream()
                .filter(actor -> movingTypes.contains(actor.type()) && !ActorId.isPrivate(actor.id()))
                .map(ActorImage::id)
                .collect(Collectors.toSet());
        long seen = held.actors().stream()
                .filter(actor -> moving.contains(actor.id()))
                .count();
        return new Verdict(
                moving.size(),
                (int) seen,
                true,
                Comparison.differences(world, held).stream()
                        .map(found -> new Comparison.Mismatch(found.actorId(), found.text() + where))
                        .toList());
    }

    /** With no engine to compare with, all that is known is how many actors the bots hold. */
    static Verdict unchecked(Collection<Replica> replicas) {
        int fewest = replicas.stream()
                .mapToInt(replica ->
                        Levels.ALL.stream().mapToInt(replica.stats()::held).sum())
                .min()
                .orElse(0);
        return new Verdict(fewest, fewest, !replicas.isEmpty(), List.of());
    }

    /** Adds the verdict on some more replicas of the same world. */
    Verdict and(Verdict more) {
        return new Verdict(
                more.actors,
                hasReplicas ? Math.min(actorsSeen, more.actorsSeen) : more.actorsSeen,
                true,
                Stream.concat(mismatches.stream(), more.mismatches.stream()).toList());
    }

    Verdict without(Set<Long> actorIds) {
        return new Verdict(
                actors,
                actorsSeen,
                hasReplicas,
                mismatches.stream()
                        .filter(mismatch -> !actorIds.contains(mismatch.actorId()))
                        .toList());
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
        if (!meter.nativeFailures.isEmpty()) {
            failures.add(meter.nativeFailures.size() + " native bots failed; " + meter.nativeFailures.get(0));
        }
        if (!mismatches.isEmpty()) {
            failures.add(mismatches.size() + " replica values differ from the engine's, such as "
                    + mismatches.get(0).text());
        } else if (!hasReplicas) {
            failures.add("no full bot was left to compare with the engine");
        }
        return failures;
    }
}
