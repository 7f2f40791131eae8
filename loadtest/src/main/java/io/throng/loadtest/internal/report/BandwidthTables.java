package io.throng.loadtest.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** {@link Bandwidth} as tables. The first column of each adds up to the mean toward one client. */
final class BandwidthTables {
    private record Cost(String name, double kbps, List<Double> more) {
        Cost(String name, double kbps, Double... more) {
            this(name, kbps, Arrays.asList(more));
        }

        Table.Row row(Table.Style style) {
            return new Table.Row(
                    name,
                    "",
                    style,
                    Stream.concat(Stream.of(kbps), more.stream())
                            .map(figure -> figure == 0 ? "-" : Text.number(figure))
                            .toList());
        }
    }

    private final int mostRows;
    private final double totalKbps;

    /** What belongs to no type. */
    private final List<Cost> rest = new ArrayList<>();

    private BandwidthTables(Figures figures, Bandwidth bandwidth, int mostRows) {
        this.mostRows = mostRows;
        totalKbps = figures.wireKbps().mean();
        double other = bandwidth.otherKbps();
        if (bandwidth.byProperty().isEmpty()) {
            // Only a gateway can split the levels' bytes, and the test cannot ask one that it did not start.
            Figures.KbpsByLevel parts = figures.kbpsByLevel();
            rest.add(new Cost("Properties in updates", parts.levels()));
            rest.add(new Cost("Strings, bytes and other events", parts.events()));
            other -= parts.levels() + parts.events();
            // The rows above are the full bots', and the total is over every bot.
            rest.add(new Cost(other < 0 ? "Overhead, less full bots' excess" : "Overhead", other));
        } else {
            // Properties are counted as they are sent, and the total as it arrives.
            rest.add(new Cost(other < 0 ? "Other bytes, less those lost" : "Other events and overhead", other));
        }
    }

    /** Leaves out a table that would have no rows of its own. Rows after the first {@code mostRows} become one. */
    static List<Table> of(Figures figures, int mostRows) {
        Bandwidth bandwidth = figures.bandwidth();
        return bandwidth == null ? List.of() : new BandwidthTables(figures, bandwidth, mostRows).tables(bandwidth);
    }

    private List<Table> tables(Bandwidth bandwidth) {
        List<Cost> types = bandwidth.byType().stream()
                .map(each -> new Cost(each.type(), each.kbps()))
                .toList();
        List<Cost> properties = bandwidth.byProperty().stream()
                .map(each -> new Cost(
                        each.type() + "." + each.property(),
                        each.kbps(),
                        each.foreground(),
                        each.midground(),
                        each.background()))
                .toList();
        List<Cost> rpcs = bandwidth.byRpc().stream()
                .map(each -> new Cost(
                        each.type() + "." + each.rpc(),
                        each.kbps(),
                        each.callsPerSecond(),
                        each.upKbps(),
                        each.upCallsPerSecond()))
                .toList();
        List<Table> tables = new ArrayList<>();
        if (!types.isEmpty()) {
            tables.add(new Table(
                    "By actor type",
                    "Toward one client. A type's row has its "
                            + (properties.isEmpty() ? "RPCs only." : "properties and RPCs."),
                    List.of("kbit/s"),
                    rows(types, new Cost("", 0))));
        }
        if (!properties.isEmpty()) {
            tables.add(new Table(
                    "By property",
                    "Toward one client, as the gateways estimate it from samples. The last three columns split the first.",
                    List.of("kbit/s", "foreground", "midground", "background"),
                    rows(properties, sum("All RPCs", rpcs))));
        }
        if (!rpcs.isEmpty()) {
            tables.add(new Table(
                    "By RPC",
                    "Toward one client, and up from it, without packet headers.",
                    List.of("kbit/s", "calls/s", "up kbit/s", "up calls/s"),
                    rows(rpcs, sum("All properties", properties))));
        }
        return tables;
    }

    /** @param elsewhere what another table lists */
    private List<Table.Row> rows(List<Cost> costs, Cost elsewhere) {
        int shown = Math.min(mostRows, costs.size());
        List<Table.Row> rows = new ArrayList<>();
        costs.subList(0, shown).forEach(cost -> rows.add(cost.row(Table.Style.PLAIN)));
        if (shown < costs.size()) {
            rows.add(sum(costs.size() - shown + " more, in the report", costs.subList(shown, costs.size()))
                    .row(Table.Style.REMAINDER));
        }
        Stream.concat(Stream.of(elsewhere), rest.stream())
                .filter(cost -> cost.kbps != 0)
                .forEach(cost -> rows.add(cost.row(Table.Style.REMAINDER)));
        rows.add(new Cost("Total", totalKbps).row(Table.Style.TOTAL));
        return rows;
    }

    private static Cost sum(String name, List<Cost> costs) {
        return new Cost(name, costs.stream().mapToDouble(Cost::kbps).sum());
    }
}
