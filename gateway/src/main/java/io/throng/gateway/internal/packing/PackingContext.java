package io.throng.gateway.internal.packing;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.encoding.Encoders;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.plan.Demand;
import io.throng.gateway.internal.plan.Load;
import io.throng.gateway.internal.plan.SharedPlans;
import io.throng.model.internal.settings.ReplicationSettings;

/** The objects that all of a gateway's packers share. They run one after another, on one thread. */
public final class PackingContext {
    final Encoders encoders;
    final Load load;
    final Meter meter;
    final Counters counters;
    final ReplicationSettings settings;

    // Scratch space for whichever client is being packed for.
    final BlockWriter blocks;
    final SharedPlans plans = new SharedPlans();
    final Demand demand = new Demand();
    final BitWriter bunch = new BitWriter();

    public PackingContext(Encoders encoders, Load load, Meter meter, Counters counters) {
        this.encoders = encoders;
        this.load = load;
        this.meter = meter;
        this.counters = counters;
        settings = encoders.mirror.description().settings();
        blocks = new BlockWriter(meter);
        demand.background = encoders.pages::bytesPerSecond;
    }
}
