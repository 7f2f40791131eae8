package io.throng.loadtest.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What one client's bandwidth was spent on, most expensive first. {@code kbps} is toward the client.
 *
 * @param otherKbps what {@code byType} leaves of the mean toward one client
 */
public record Bandwidth(List<OfType> byType, List<OfProperty> byProperty, List<OfRpc> byRpc, double otherKbps) {
    /** An actor type's properties and RPCs together. */
    public record OfType(String type, double kbps) {}

    /** The last three components split {@code kbps} by the level at which the client held the actors. */
    public record OfProperty(
            String type, String property, double kbps, double foreground, double midground, double background) {}

    /** {@code up} is from the client. */
    public record OfRpc(
            String type, String rpc, double kbps, double callsPerSecond, double upKbps, double upCallsPerSecond) {}

    public static Bandwidth of(Collection<OfProperty> properties, Collection<OfRpc> rpcs, double totalKbps) {
        Map<String, Double> types = new TreeMap<>();
        properties.forEach(each -> types.merge(each.type, each.kbps, Double::sum));
        rpcs.forEach(each -> types.merge(each.type, each.kbps, Double::sum));
        return new Bandwidth(
                costliestFirst(
                        types.entrySet().stream().map(each -> new OfType(each.getKey(), each.getValue())),
                        OfType::kbps),
                costliestFirst(properties.stream(), OfProperty::kbps),
                costliestFirst(rpcs.stream(), each -> each.kbps + each.upKbps),
                totalKbps - types.values().stream().mapToDouble(kbps -> kbps).sum());
    }

    /** The mean of several, in which each has its weight. */
    static Bandwidth mean(List<Bandwidth> all, double[] weights, double totalKbps) {
        double sum = Arrays.stream(weights).sum();
        Map<List<String>, double[]> properties = new LinkedHashMap<>();
        Map<List<String>, double[]> rpcs = new LinkedHashMap<>();
        for (int i = 0; i < all.size(); i++) {
            double share = weights[i] / sum;
            for (OfProperty each : all.get(i).byProperty) {
                add(
                        properties,
                        List.of(each.type, each.property),
                        share,
                        each.kbps,
                        each.foreground,
                        each.midground,
                        each.background);
            }
            for (OfRpc each : all.get(i).byRpc) {
                add(
                        rpcs,
                        List.of(each.type, each.rpc),
                        share,
                        each.kbps,
                        each.callsPerSecond,
                        each.upKbps,
                        each.upCallsPerSecond);
            }
        }
        List<OfProperty> byProperty = new ArrayList<>();
        properties.forEach((name, mean) ->
                byProperty.add(new OfProperty(name.get(0), name.get(1), mean[0], mean[1], mean[2], mean[3])));
        List<OfRpc> byRpc = new ArrayList<>();
        rpcs.forEach(
                (name, mean) -> byRpc.add(new OfRpc(name.get(0), name.get(1), mean[0], mean[1], mean[2], mean[3])));
        return of(byProperty, byRpc, totalKbps);
    }

    private static void add(Map<List<String>, double[]> sums, List<String> name, double share, double... figures) {
        double[] sum = sums.computeIfAbsent(name, unused -> new double[figures.length]);
        Arrays.setAll(sum, i -> sum[i] + share * figures[i]);
    }

    private static <T> List<T> costliestFirst(Stream<T> all, ToDoubleFunction<T> cost) {
        return all.sorted(Comparator.comparingDouble(cost).reversed()).toList();
    }
}
