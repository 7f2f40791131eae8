package io.throng.engine.internal.players;

import io.throng.model.Payload;
import io.throng.model.internal.transfer.Pump;
import java.util.LinkedHashSet;
import java.util.Set;

/** Passes a connection's transfers to the pump of whichever gateway the connection has now. */
final class RoutedPump implements Pump {
    private final Set<Integer> running = new LinkedHashSet<>();
    private Pump pump;

    RoutedPump(Pump pump) {
        this.pump = pump;
    }

    /** Stops everything at the old gateway. The transfers start again by themselves. */
    void moveTo(Pump next) {
        running.forEach(pump::stop);
        running.clear();
        pump = next;
    }

    @Override
    public void start(int tag, Payload payload, int offset, int chunkBytes) {
        running.add(tag);
        pump.start(tag, payload, offset, chunkBytes);
    }

    @Override
    public void stop(int tag) {
        running.remove(tag);
        pump.stop(tag);
    }
}
