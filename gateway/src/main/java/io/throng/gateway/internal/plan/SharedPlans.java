package io.throng.gateway.internal.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Lets clients whose plans are equal share one object, which then stays in the cache. Most clients have one of a few. */
public final class SharedPlans {
    /** Clients on narrow paths each have their own, so past this many the known plans are forgotten. */
    private static final int MAX_PLANS = 256;

    private final Map<SendPlan, SendPlan> known = new HashMap<>();

    public SendPlan share(SendPlan plan) {
        if (known.size() == MAX_PLANS) {
            known.clear();
        }
        return known.computeIfAbsent(plan, Function.identity());
    }
}
