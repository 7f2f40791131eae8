package io.throng.cli.internal;

import io.throng.admin.internal.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins what an engine says of its gateways with what they say of themselves. */
final class StatusTable {
    private static final double SILENT_SECONDS = 2;
    private static final String ROW = "%-16s  %-21s  %-12s  %7s  %8s  %4s  %4s  %s";
    private static final String UNKNOWN = "-";

    private final List<Status.Engine> engines = new ArrayList<>();
    private final Map<String, Status.Link> links = new LinkedHashMap<>();
    private final Map<String, Status.Gateway> gateways = new LinkedHashMap<>();
    private boolean isAnyStarting;

    void add(Status status) {
        if (status.engine() != null) {
            engines.add(status.engine());
            status.engine().gateways().forEach(link -> links.put(link.id(), link));
        }
        status.gateways().forEach(gateway -> gateways.put(gateway.id(), gateway));
        isAnyStarting |= status.engine() == null && status.gateways().isEmpty();
    }

    boolean isHealthy() {
        // A gateway that the engine lists, but whose own port was not asked, is assumed to accept players.
        boolean canJoin = gateways.isEmpty()
                ? !links.isEmpty()
                : gateways.values().stream().anyMatch(gateway -> gateway.state().equals(Status.READY))
                        || !gateways.keySet().containsAll(links.keySet());
        return canJoin
                && !isAnyStarting
                && Stream.concat(
                                engines.stream().map(Status.Engine::state),
                                gateways.values().stream().map(Status.Gateway::state))
                        .noneMatch(
                                state -> Set.of(Status.STALLED, Status.NO_ENGINE, Status.WRONG_KEYS, Status.CANNOT_SAVE)
                                        .contains(state))
                && links.values().stream().allMatch(link -> link.silentSeconds() < SILENT_SECONDS);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Status.Engine engine : engines) {
            lines.add(format(
                    "Engine: %s. World '%s', tick %d, %.1f of %d Hz, %s busy. Players %d, actors %d, gateways %d.",
                    engine.state(),
                    engine.world(),
                    engine.tick(),
                    engine.tickHz(),
                    engine.targetHz(),
                    percent(engine.busy()),
                    engine.players(),
                    engine.actors(),
                    engine.gateways().size()));
        }
        Set<String> ids = new LinkedHashSet<>(gateways.keySet());
        ids.addAll(links.keySet());
        if (!ids.isEmpty()) {
            lines.add(format(
                    ROW, "GATEWAY", "ADDRESS", "STATE", "CLIENTS", "CAPACITY", "PACE", "BUSY", "RATE FORE/MID/BACK"));
        }
        ids.forEach(id -> lines.add(row(id)));
        if (isAnyStarting) {
            lines.add("A process is still starting.");
        }
        return lines;
    }

    private String row(String id) {
        Status.Link link = links.get(id);
        Status.Gateway own = gateways.get(id);
        String state = own == null ? "attached" : own.state();
        if (link != null && link.silentSeconds() >= SILENT_SECONDS && !state.equals(Status.STALLED)) {
            state = format("silent %.0f s", link.silentSeconds());
        }
        if (own == null) {
            return format(
                    ROW, id, UNKNOWN, state, link == null ? 0 : link.clients(), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
        }
        String rates = Stream.of("foreground", "midground", "background")
                .map(own.rates()::get)
                .map(rate -> rate == null ? UNKNOWN : percent(rate))
                .collect(Collectors.joining(" / "));
        String pace = format("%.1f", own.paceTicks());
        return format(ROW, id, own.address(), state, own.clients(), own.capacity(), pace, percent(own.busy()), rates);
    }

    private static String percent(double share) {
        return Math.round(share * 100) + "%";
    }

    /** Replaces control characters, so that text from the network cannot send commands to the terminal. */
    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values).replaceAll("\\p{Cc}", "?");
    }
}
