package io.throng.simulator.internal.checks;

import io.throng.model.Transfer;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Shipment;
import java.util.Arrays;
import java.util.Optional;

/** A transfer arrives once and intact, unless it is cancelled or its connection ends, and both ends hear which. */
public final class Deliveries implements Invariant {
    private static final String PROMISE = "transfers";
    private static final long LONG_BACKLOG_NS = 15_000_000_000L;

    private final Stage stage;
    private final Runnable countArrival;
    private final Runnable countCancellation;

    public Deliveries(Stage stage) {
        this.stage = stage;
        countArrival = stage.counts.checker("transfers");
        countCancellation = stage.counts.checker("cancelled-transfers");
    }

    @Override
    public void afterStep() {
        stage.truth.shipments().removeIf(this::hasEndedWell);
    }

    @Override
    public Optional<Violation> unsettled() {
        return stage.truth.shipments().stream()
                .findFirst()
                .map(shipment -> new Violation(PROMISE, shipment + " never ended on both sides"));
    }

    private boolean hasEndedWell(Shipment shipment) {
        for (Transfer.Failure failure : shipment.failures) {
            boolean isExplained =
                    switch (failure) {
                        case CANCELLED -> shipment.isCancelled;
                        // Whether the connection should have ended is another check's business.
                        case DISCONNECTED ->
                            stage.player(shipment.player).isGone()
                                    || stage.player(shipment.player)
                                            .openConnection()
                                            .isEmpty();
                        // On a small budget, a backlog of events can starve a transfer for the whole 30 s timeout.
                        // So can a path that is cut one way.
                        case TIMED_OUT ->
                            stage.player(shipment.player).hadLongOutage()
                                    || stage.player(shipment.player).worstEventDelayNs > LONG_BACKLOG_NS;
                        case WRONG_HASH -> false;
                    };
            if (!isExplained) {
                throw new Violation(PROMISE, shipment + " failed as " + failure);
            }
        }
        if (shipment.endings < 2) {
            return false;
        }
        if (shipment.endings > 2 || (shipment.failures.isEmpty() && shipment.received.size() != 1)) {
            throw new Violation(PROMISE, shipment + " did not end once on each side");
        }
        for (byte[] received : shipment.received) {
            if (!Arrays.equals(received, shipment.bytes)) {
                throw new Violation(PROMISE, shipment + " arrived changed");
            }
            countArrival.run();
        }
        if (shipment.isCancelled) {
            countCancellation.run();
        }
        return true;
    }
}
