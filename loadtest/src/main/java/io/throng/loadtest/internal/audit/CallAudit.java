package io.throng.loadtest.internal.audit;

import io.throng.loadtest.internal.report.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of a run's reliable RPCs. A direction is null if it could not be counted.
 *
 * @param failures one line for each direction in which a call was lost or ran twice
 */
public record CallAudit(Figures.@Nullable Rpc toServer, Figures.@Nullable Rpc toClients, List<String> failures) {
    public static final CallAudit NONE = new CallAudit(null, null, List.of());

    /** Compares the books of the two ends, by player id. Players that are not among the bots, such as rogues, are left out. */
    public static CallAudit of(Map<String, CallBook> bots, Map<String, CallBook> engine) {
        var up = new Direction("to the server");
        var down = new Direction("to clients");
        bots.forEach((player, bot) -> {
            CallBook server = engine.getOrDefault(player, new CallBook());
            up.add(player, bot.toServer, server.toServer);
            down.add(player, server.toClient, bot.toClient);
        });
        List<String> failures = new ArrayList<>(up.failures());
        failures.addAll(down.failures());
        return new CallAudit(up.figures(), down.figures(), failures);
    }

    /** For an engine that cannot be asked for its books. The arena's answers to its bots' pings then stand in for them. */
    public static CallAudit ofAnswers(Figures.Rpc calls) {
        return new CallAudit(calls, null, describe(calls, "to the server", ""));
    }

    private static List<String> describe(Figures.Rpc calls, String direction, String where) {
        return calls.lost() + calls.duplicated() == 0
                ? List.of()
                : List.of(calls.lost() + " reliable RPCs " + direction + " were lost and " + calls.duplicated()
                        + " ran twice" + where);
    }

    private static final class Direction {
        private final String name;
        private long sent;
        private long lost;
        private long duplicated;
        private String where = "";

        Direction(String name) {
            this.name = name;
        }

        void add(String player, CallTotal made, CallTotal run) {
            long missing = made.count - run.count;
            // Equal counts of different calls mean that at least one call ran in the place of another.
            int swapped = missing == 0 && made.checksum != run.checksum ? 1 : 0;
            sent += made.count;
            lost += Math.max(swapped, missing);
            duplicated += Math.max(swapped, -missing);
            if (where.isEmpty() && lost + duplicated > 0) {
                where = ", the first for " + player;
            }
        }

        Figures.Rpc figures() {
            return new Figures.Rpc(sent, lost, duplicated);
        }

        List<String> failures() {
            return describe(figures(), name, where);
        }
    }
}
