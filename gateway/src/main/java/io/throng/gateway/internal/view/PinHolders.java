package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.ReliableSender;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells a client which connections own, and have authority over, the actors that it pins. Only changes are sent. */
final class PinHolders {
    private record Holders(int authority, int owner) {}

    private Map<Long, Holders> told = Map.of();

    void write(Scene scene, List<Long> livePins, ReliableSender stream) {
        if (livePins.isEmpty()) {
            told = Map.of();
            return;
        }
        Map<Long, Holders> now = new HashMap<>();
        for (long pin : livePins) {
            var holders = new Holders(scene.mirror.authority(ActorId.slot(pin)), scene.mirror.owner(ActorId.slot(pin)));
            if (now.put(pin, holders) == null && !holders.equals(told.get(pin))) {
                BitWriter bunch = scene.bunch.clear();
                ActorId.write(bunch, pin);
                bunch.writeVarint(holders.authority);
                bunch.writeVarint(holders.owner);
                stream.addKind(Events.HOLDERS, bunch.array(), 0, bunch.byteLength());
            }
        }
        told = now;
    }
}
