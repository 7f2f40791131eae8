package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.encoding.Encoders;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.PackingContext;
import io.throng.gateway.internal.ranking.CrowdIndex;
import io.throng.gateway.internal.ranking.Ranker;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.events.EventWriter;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Origin;
import java.util.function.Function;
import org.agrona.collections.IntArrayList;

/** The {@link SharedScene} as one sender uses it, with the scratch space that the sender's clients share. */
public final class Scene {
    final SharedScene shared;
    final Mirror mirror;
    final TickEvents tickEvents;
    final Encoders encoders;
    final CrowdIndex crowd;
    final SharedEvents events;
    final boolean hasMidgroundStrings;
    final ActorCodecs codecs;
    final Meter meter;
    final PackingContext packing;
    final Function<Level, Ranker> rankers;

    // Scratch space for whichever client is being served.
    final SpawnWriter spawns;
    final EventWriter writer = new EventWriter();
    final BitWriter bunch = new BitWriter();
    final Origin origin = new Origin();
    final IntArrayList slots = new IntArrayList();
    final int[] row = new int[ActorType.MAX_FIELDS];
    private byte[] marks = {};

    /** Call it before the shared scene's first pass. */
    public Scene(SharedScene shared, Counters counters) {
        this.shared = shared;
        mirror = shared.mirror;
        tickEvents = shared.tickEvents;
        encoders = shared.encoders;
        crowd = shared.crowd;
        events = shared.events;
        hasMidgroundStrings =
                mirror.description().types().stream().anyMatch(type -> type.crowdStrings(Level.MIDGROUND).length > 0);
        codecs = new ActorCodecs(mirror.description());
        meter = shared.meters().newMeter(codecs);
        packing = new PackingContext(encoders, codecs, shared.load(), meter, counters);
        rankers = crowd.newRankers();
        spawns = new SpawnWriter(mirror, codecs);
    }

    public Mirror mirror() {
        return mirror;
    }

    /** Scratch marks by slot. Whoever sets a mark must clear it before the next client is served. */
    byte[] marks() {
        if (marks.length < mirror.capacity()) {
            marks = new byte[mirror.capacity()];
        }
        return marks;
    }
}
