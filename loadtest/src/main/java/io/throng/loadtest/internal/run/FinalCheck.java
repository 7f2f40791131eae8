package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Comparison;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The check of a frozen world's replicas and calls. It is repeated once a second until it passes or its time is up, since under loss
 * the last values and calls take several tries to arrive.
 *
 * @param actorsStillChanging how many actors that differed were excused, because the game was still changing them
 */
record FinalCheck(Verdict verdict, CallAudit calls, int actorsStillChanging) {
    private static final int TRIES = 20;

    /** The frozen engine and the resting bots. */
    interface Subject {
        List<ActorImage> image();

        Verdict compare(List<ActorImage> world);

        CallAudit audit();

        void waitASecond();
    }

    static FinalCheck of(Subject subject) {
        // Freezing does not stop the results of offloaded work, which can change an actor for as long as the game
        // likes.
        Set<Long> changing = new HashSet<>();
        List<ActorImage> earlier = List.of();
        for (int tries = 1; ; tries++) {
            List<ActorImage> world = subject.image();
            if (tries > TRIES / 2) {
                changing.addAll(changed(earlier, world));
            }
            earlier = world;
            Verdict verdict = subject.compare(world);
            CallAudit calls = subject.audit();
            if (tries == TRIES
                    || (verdict.mismatches().isEmpty() && calls.failures().isEmpty())) {
                changing.retainAll(verdict.mismatches().stream()
                        .map(Comparison.Mismatch::actorId)
                        .collect(Collectors.toSet()));
                return new FinalCheck(verdict.without(changing), calls, changing.size());
            }
            subject.waitASecond();
        }
    }

    private static Set<Long> changed(List<ActorImage> before, List<ActorImage> after) {
        Map<Long, ActorImage> left = before.stream().collect(Collectors.toMap(ActorImage::id, Function.identity()));
        Set<Long> changed = new HashSet<>();
        for (ActorImage actor : after) {
            if (!ActorImage.areSame(left.remove(actor.id()), actor)) {
                changed.add(actor.id());
            }
        }
        changed.addAll(left.keySet());
        return changed;
    }
}
