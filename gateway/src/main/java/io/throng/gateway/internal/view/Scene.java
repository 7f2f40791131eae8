package io.throng.gateway.internal.view;

import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.Step;
import io.throng.gateway.internal.packing.SharedState;
import io.throng.gateway.internal.packing.Strain;
import io.throng.gateway.internal.ranking.CrowdIndex;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.EventWriter;
import io.throng.protocol.internal.state.ActorCodecs;
import org.agrona.collections.IntArrayList;

/** One world as a gateway holds it: the mirror, and everything derived from it that clients share. */
public final class Scene {
    final Mirror mirror;
    final Step step;
    final ActorCodecs codecs;
    final SharedState state;
    final CrowdIndex crowd;
    final SharedEvents events;

    // Scratch space for whichever client is being served.
    final EventWriter writer = new EventWriter();
    final BitWriter bunch = new BitWriter();
    final IntArrayList slots = new IntArrayList();
    final int[] row = new int[ActorType.MAX_LANES];
    private byte[] marks = {};

    /** Whether the present step has a round. */
    boolean isBeingPacked;

    public Scene(WorldDescription description) {
        mirror = new Mirror(description);
        step = new Step(mirror);
        codecs = new ActorCodecs(description);
        state = new SharedState(mirror, codecs);
        crowd = new CrowdIndex(mirror);
        events = new SharedEvents(mirror, step, codecs);
    }

    public Mirror mirror() {
        return mirror;
    }

    public Step step() {
        return step;
    }

    public Meter meter() {
        return state.meter();
    }

    public Strain strain() {
        return state.strain();
    }

    /** The step is whole, and about to be given to clients. */
    public void publishStep(Counters counters) {
        isBeingPacked = false;
        step.onTickEnd();
        counters.add(Counter.CODEBOOKS_LEARNT, state.learners().onStep(mirror.slotLimit(), strain().isSevere()));
        crowd.onStep(step.spawned());
        events.onStep();
    }

    /** The step is about to be packed. One that the next overtakes never is. */
    public void beginRound() {
        isBeingPacked = true;
        mirror.lanes().keep();
        state.strain().onRound();
        state.pages().onRound();
    }

    /** A byte for each slot, all zero between clients. */
    byte[] marks() {
        if (marks.length < mirror.capacity()) {
            marks = new byte[mirror.capacity()];
        }
        return marks;
    }
}
