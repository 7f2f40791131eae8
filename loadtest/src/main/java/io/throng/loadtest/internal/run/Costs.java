package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.child.GatewayChild;
import io.throng.loadtest.internal.report.Bandwidth;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the gateways' estimates for properties beside the full bots' counts of RPCs, each for one client and second. */
final class Costs {
    private static final double KILOBITS_PER_BYTE = 8 / 1000.0;

    private Costs() {}

    static Bandwidth of(List<GatewayChild.Rates> gateways, Meter meter, int rogues, double totalKbps) {
        // A gateway that was killed sent for only a part of the time. The gateways send to the rogues too.
        double longest =
                gateways.stream().mapToDouble(GatewayChild.Rates::seconds).max().orElse(0);
        double clients = meter.clientSeconds / meter.measuredSeconds() + rogues;
        Map<List<String>, double[]> byLevel = new LinkedHashMap<>();
        for (GatewayChild.Rates gateway : gateways) {
            for (var each : gateway.sent()) {
                byLevel.computeIfAbsent(List.of(each.type(), each.property()), unused -> new double[Levels.COUNT])[
                                Levels.index(each.level())] +=
                        each.bytes() * gateway.seconds() / longest * KILOBITS_PER_BYTE / clients;
            }
        }
        List<Bandwidth.OfProperty> properties = new ArrayList<>();
        byLevel.forEach((name, kbps) -> properties.add(new Bandwidth.OfProperty(
                name.get(0),
                name.get(1),
                Arrays.stream(kbps).sum(),
                kbps[Levels.index(Level.FOREGROUND)],
                kbps[Levels.index(Level.MIDGROUND)],
                kbps[Levels.index(Level.BACKGROUND)])));
        List<Bandwidth.OfRpc> rpcs = new ArrayList<>();
        meter.calls.counts.forEach((name, count) -> rpcs.add(new Bandwidth.OfRpc(
                name.type(),
                name.rpc(),
                count.bytesDown * KILOBITS_PER_BYTE / meter.fullSeconds,
                count.callsDown / meter.fullSeconds,
                count.bytesUp * KILOBITS_PER_BYTE / meter.fullSeconds,
                count.callsUp / meter.fullSeconds)));
        return Bandwidth.of(properties, rpcs, totalKbps);
    }
}
