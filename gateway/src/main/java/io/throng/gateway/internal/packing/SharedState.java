package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.learning.Learners;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodecs;

/** The encoders that all of a gateway's clients draw on. */
public record SharedState(
        Mirror mirror,
        Pages pages,
        GroupEncoder midground,
        GroupEncoder foreground,
        Strain strain,
        Meter meter,
        Learners learners,
        BitWriter scratch) {
    public SharedState(Mirror mirror, ActorCodecs codecs) {
        this(
                mirror,
                codecs,
                new Meter(mirror, codecs),
                new Learners(mirror.description().settings()));
    }

    private SharedState(Mirror mirror, ActorCodecs codecs, Meter meter, Learners learners) {
        this(
                mirror,
                new Pages(mirror, codecs, learners.of(Level.BACKGROUND)),
                new GroupEncoder(mirror, codecs, Level.MIDGROUND, meter, learners.of(Level.MIDGROUND)),
                new GroupEncoder(mirror, codecs, Level.FOREGROUND, meter, learners.of(Level.FOREGROUND)),
                new Strain(mirror.description().settings()),
                meter,
                learners,
                new BitWriter());
    }
}
