package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.encoding.Encoders;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.PackingContext;
import io.throng.gateway.internal.plan.Load;
import io.throng.gateway.internal.ranking.CrowdIndex;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.EventWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.ActorCodecs;
import org.agrona.collections.IntArrayList;

/** One world as a gateway holds it: the mirror, and everything derived from it that clients share. */
public final class Scene {
    final Mirror mirror;
    final TickEvents tickEvents;
    final ActorCodecs codecs;
    final Encoders encoders;
    final PackingContext packing;
    final CrowdIndex crowd;
    final SharedEvents events;
    final boolean hasMidgroundStrings;

    // Scratch space for whichever client is being served.
    final EventWriter writer = new EventWriter();
    final BitWriter bunch = new BitWriter();
    final IntArrayList slots = new IntArrayList();
    final int[] row = new int[ActorType.MAX_FIELDS];
    private byte[] marks = {};

    private final Meter meter;
    private final Load load;
    private final Counters counters;

    /** Whether the present tick has a send pass. */
    boolean isBeingSent;

    /** See {@link TickEvents#concernsEveryone}. */
    boolean concernsEveryone;

    public Scene(WorldDescription description, Counters counters) {
        this.counters = counters;
        hasMidgroundStrings =
                description.types().stream().anyMatch(type -> type.crowdStrings(Level.MIDGROUND).length > 0);
        mirror = new Mirror(description);
        tickEvents = new TickEvents(mirror);
        codecs = new ActorCodecs(description);
        encoders = new Encoders(mirror, codecs);
        meter = new Meter(mirror, codecs);
        load = new Load(description.settings());
        packing = new PackingContext(encoders, load, meter, counters);
        crowd = new CrowdIndex(mirror);
        events = new SharedEvents(mirror, tickEvents, codecs);
    }

    public Mirror mirror() {
        return mirror;
    }

    public TickEvents tickEvents() {
        return tickEvents;
    }

    public Encoders encoders() {
        return encoders;
    }

    public Meter meter() {
        return meter;
    }

    public Load load() {
        return load;
    }

    /** Prepares what clients share of a tick. Call it once the whole tick is applied, and before any client is given its events. */
    public void publishTickEvents() {
        isBeingSent = false;
        tickEvents.onTickEnd();
        concernsEveryone = tickEvents.concernsEveryone();
        encoders.onTickEvents(load.pace() > Packets.FULL_PACE, counters);
        crowd.onTickEvents(tickEvents);
        events.onTickEvents();
    }

    /** Begins the present tick's send pass. A tick has no pass if the next tick arrives first. */
    public void beginPass(int clients) {
        meter.setClients(clients);
        isBeingSent = true;
        encoders.onPass(clients);
        crowd.measureVelocities();
    }

    /** Scratch marks by slot. Whoever sets a mark must clear it before the next client is served. */
    byte[] marks() {
        if (marks.length < mirror.capacity()) {
            marks = new byte[mirror.capacity()];
        }
        return marks;
    }
}
