package io.throng.testkit.internal.sim;

import io.throng.client.internal.link.ClientLink;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Comparison;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a simulation until calls are delivered and replicas match the engine. Some actors may never stop changing, so
 * only the actors that have stopped must match.
 */
public final class Settling {
    private static final int PATIENCE_SECONDS = 30;

    private Settling() {}

    public static void run(Simulation simulation) {
        // First the clients' calls arrive, and then any calls that the server makes in answer.
        awaitDelivery(
                simulation,
                () -> simulation.clients().stream().map(client -> {
                    ClientLink link = client.client().link();
                    BooleanSupplier isDelivered = link.outbox().deliveryOfAll();
                    return () -> !link.isOpen() || isDelivered.getAsBoolean();
                }));
        awaitDelivery(
                simulation,
                () -> simulation.server().connections().stream()
                        .map(connection -> ((ClientConnection) connection).deliveryOfAll()));
        simulation.run(Duration.ofSeconds(1));
        Map<Long, ActorImage> earlier = images(simulation);
        List<Comparison.Mismatch> left = simulation.differences();
        for (int second = 0; !left.isEmpty(); second++) {
            if (second == PATIENCE_SECONDS) {
                throw simulation.failure(
                        "replicas did not converge: " + left.stream().limit(5).toList());
            }
            simulation.run(Duration.ofSeconds(1));
            Map<Long, ActorImage> now = images(simulation);
            Set<Long> atRest = left.stream()
                    .map(Comparison.Mismatch::actorId)
                    .filter(id -> ActorImage.areSame(earlier.get(id), now.get(id)))
                    .collect(Collectors.toSet());
            left = simulation.differences().stream()
                    .filter(mismatch -> atRest.contains(mismatch.actorId()))
                    .toList();
        }
    }

    private static void awaitDelivery(Simulation simulation, Supplier<Stream<BooleanSupplier>> deliveries) {
        int tick = simulation.server().tick();
        simulation.runUntil("the next tick", () -> simulation.server().tick() != tick);
        List<BooleanSupplier> awaited = deliveries.get().toList();
        simulation.runUntil("every call is handled", () -> awaited.stream().allMatch(BooleanSupplier::getAsBoolean));
    }

    private static Map<Long, ActorImage> images(Simulation simulation) {
        return ActorImage.of(simulation.server()).stream().collect(Collectors.toMap(ActorImage::id, image -> image));
    }
}
