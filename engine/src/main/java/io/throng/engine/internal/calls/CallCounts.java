package io.throng.engine.internal.calls;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.types.ActorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts the calls of each RPC, and the refusals of clients' calls by reason. The counts are one table, with a row for each RPC. */
@SuppressWarnings("EnumOrdinal")
public final class CallCounts {
    /** The row of the calls whose actor is gone or hidden from the caller, so that their RPC is not known. */
    static final int UNKNOWN_RPC = 0;

    private static final List<CallRefusal> REASONS = List.of(CallRefusal.values());

    // A row's columns.
    private static final int BY_CLIENTS = 0;
    private static final int BY_SERVER = 1;
    private static final int FIRST_REASON = 2;
    private static final int COLUMNS = FIRST_REASON + REASONS.size();

    /**
     * @param rpc the type's name and the RPC's, such as {@code Door.open}
     * @param byClients the calls that have reached the engine, including those that it refused
     * @param byServer the calls that the game has made on the server, each once however many clients it went to
     */
    public record Count(String rpc, long byClients, long byServer, Map<CallRefusal, Long> refused) {}

    private final List<String> names = new ArrayList<>(List.of("(unknown)"));
    private final int[] firstRowByType;
    private final long[] counts;
    private final Counters counters;

    public CallCounts(List<ActorType> types, Counters counters) {
        this.counters = counters;
        firstRowByType = new int[types.size()];
        for (int id = 0; id < types.size(); id++) {
            ActorType type = types.get(id);
            firstRowByType[id] = names.size();
            type.rpcs().forEach(rpc -> names.add(type.name() + "." + rpc.name()));
        }
        counts = new long[names.size() * COLUMNS];
    }

    int rowOf(ActorClass type, int rpc) {
        return firstRowByType[type.id()] + rpc;
    }

    String nameOf(int row) {
        return names.get(row);
    }

    public void onServerCall(ActorClass type, int rpc) {
        counts[rowOf(type, rpc) * COLUMNS + BY_SERVER]++;
    }

    void onClientCall(int row) {
        counts[row * COLUMNS + BY_CLIENTS]++;
    }

    void onRefused(int row, CallRefusal reason) {
        counts[row * COLUMNS + FIRST_REASON + reason.ordinal()]++;
        counters.add(
                switch (reason) {
                    case VETOED -> EngineCounter.CALLS_VETOED;
                    case OVER_LIMIT -> EngineCounter.CALLS_OVER_RATE;
                    case OVER_RELAY_LIMIT -> EngineCounter.CALLS_OVER_RELAY_LIMIT;
                    case NO_ACTOR -> GameCounter.CALLS_WITHOUT_ACTOR;
                    case NOT_ALLOWED -> GameCounter.CALLS_WITHOUT_AUTHORITY;
                    case OUTSIDE_GROUP -> EngineCounter.CALLS_OUTSIDE_GROUP;
                    case BAD_VIEW_TIME -> EngineCounter.CALLS_BAD_VIEW_TIME;
                    case INVALID, INVALID_ANSWER -> GameCounter.CALLS_INVALID;
                    case FAILED, NO_ANSWER -> EngineCounter.CALLS_UNANSWERED;
                    case NO_RECEIVER, DISCONNECTED -> GameCounter.CALLS_WITHOUT_RECEIVER;
                });
    }

    /** Copies the table. The copy can be read on any thread, which leaves the world's thread only the copying. */
    public Reading read() {
        return new Reading(names, counts.clone());
    }

    /** The counts at one moment. */
    public static final class Reading {
        private final List<String> names;
        private final long[] counts;

        private Reading(List<String> names, long[] counts) {
            this.names = names;
            this.counts = counts;
        }

        /** Every RPC of the game, sorted by name. The unknown RPC is listed only if it has been called. */
        public List<Count> all() {
            List<Count> all = new ArrayList<>();
            for (int row = counts[BY_CLIENTS] == 0 ? UNKNOWN_RPC + 1 : UNKNOWN_RPC; row < names.size(); row++) {
                long[] own = Arrays.copyOfRange(counts, row * COLUMNS, (row + 1) * COLUMNS);
                Map<CallRefusal, Long> refused = new EnumMap<>(CallRefusal.class);
                REASONS.forEach(reason -> refused.put(reason, own[FIRST_REASON + reason.ordinal()]));
                refused.values().removeIf(calls -> calls == 0);
                all.add(new Count(names.get(row), own[BY_CLIENTS], own[BY_SERVER], refused));
            }
            all.sort(Comparator.comparing(Count::rpc));
            return all;
        }
    }
}
