package io.throng.engine.internal.calls;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.types.ActorType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the clients' calls that the engine has refused, by RPC and reason. */
public final class RefusedCalls {
    /** Stands for the RPC's name when the call's actor is gone, since its type is then unknown. */
    static final String UNKNOWN_RPC = "(unknown)";

    /** @param rpc the type's name and the RPC's, such as {@code Door.open} */
    public record Count(String rpc, CallRefusal reason, long calls) {}

    private final Map<String, Map<CallRefusal, Long>> byRpc = new TreeMap<>();
    private final Counters counters;

    RefusedCalls(Counters counters) {
        this.counters = counters;
    }

    static String nameOf(ActorType type, int rpc) {
        return type.name() + "." + type.rpcs().get(rpc).name();
    }

    void add(String rpc, CallRefusal reason) {
        byRpc.computeIfAbsent(rpc, unused -> new EnumMap<>(CallRefusal.class)).merge(reason, 1L, Long::sum);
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

    /** A copy of the counts, sorted by RPC and then by reason. */
    public List<Count> counts() {
        List<Count> counts = new ArrayList<>();
        byRpc.forEach((rpc, reasons) -> reasons.forEach((reason, calls) -> counts.add(new Count(rpc, reason, calls))));
        return counts;
    }
}
