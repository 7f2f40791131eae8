package io.throng.loadtest.internal.report;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What one client's bandwidth was spent on, most expensive first. {@code kbps} is toward the client. */
public record Bandwidth(List<OfType> byType, List<OfProperty> byProperty, List<OfRpc> byRpc) {
    /** An actor type's properties and RPCs together. */
    public record OfType(String type, double kbps) {}

    /** The last three components split {@code kbps} by the level at which the client held the actors. */
    public record OfProperty(
            String type, String property, double kbps, double foreground, double midground, double background) {}

    /** {@code up} is from the client. */
    public record OfRpc(
            String type, String rpc, double kbps, double callsPerSecond, double upKbps, double upCallsPerSecond) {}

    public static Bandwidth of(Collection<OfProperty> properties, Collection<OfRpc> rpcs) {
        Map<String, Double> types = new TreeMap<>();
        properties.forEach(each -> types.merge(each.type, each.kbps, Double::sum));
        rpcs.forEach(each -> types.merge(each.type, each.kbps, Double::sum));
        return new Bandwidth(
                costliestFirst(
                        types.entrySet().stream().map(each -> new OfType(each.getKey(), each.getValue())),
                        OfType::kbps),
                costliestFirst(properties.stream(), OfProperty::kbps),
                costliestFirst(rpcs.stream(), each -> each.kbps + each.upKbps));
    }

    /** The three lists as tables of text. A table's first row has its headings, and the first heading is its title. */
    List<List<List<String>>> tables() {
        return List.of(
                table(List.of("By actor type", "kbit/s"), byType.stream().map(each -> row(each.type, each.kbps))),
                table(
                        List.of("By property", "kbit/s", "foreground", "midground", "background"),
                        byProperty.stream()
                                .map(each -> row(
                                        each.type + "." + each.property,
                                        each.kbps,
                                        each.foreground,
                                        each.midground,
                                        each.background))),
                table(
                        List.of("By RPC", "kbit/s", "calls/s", "up kbit/s", "up calls/s"),
                        byRpc.stream()
                                .map(each -> row(
                                        each.type + "." + each.rpc,
                                        each.kbps,
                                        each.callsPerSecond,
                                        each.upKbps,
                                        each.upCallsPerSecond))));
    }

    private static <T> List<T> costliestFirst(Stream<T> all, ToDoubleFunction<T> cost) {
        return all.sorted(Comparator.comparingDouble(cost).reversed()).toList();
    }

    private static List<List<String>> table(List<String> headings, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(headings), rows).toList();
    }

    private static List<String> row(String name, double... figures) {
        return Stream.concat(
                        Stream.of(name),
                        Arrays.stream(figures).mapToObj(figure -> figure == 0 ? "-" : Text.number(figure)))
                .toList();
    }
}
