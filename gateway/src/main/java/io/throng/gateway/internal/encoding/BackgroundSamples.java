package io.throng.gateway.internal.encoding;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.mirror.Frame;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Baselines;
import org.jspecify.annotations.Nullable;

/**
 * Gives the background's learner extra updates between page refreshes, taken from the foreground's frames. From the pages alone,
 * learning how a crowd of 10,000 moves takes over half a minute. With these samples it takes ten seconds.
 */
final class BackgroundSamples {
    private final Mirror mirror;
    private final Learner learner;
    private final ActorCodec[] codecs;
    private final int periodTicks;
    private final Baselines baselines = new Baselines();
    private final int[][] rows = new int[3][ActorType.MAX_FIELDS];
    private final BitWriter scratch = new BitWriter();
    private int next;

    BackgroundSamples(Mirror mirror, ActorCodecs codecs, Learner learner) {
        this.mirror = mirror;
        this.learner = learner;
        this.codecs = codecs.of(Level.BACKGROUND);
        ReplicationSettings settings = mirror.description().settings();
        periodTicks = settings.tickHz() / settings.background().rateHz();
    }

    /** Teaches nothing unless there are frames from one and two of the background's periods ago. */
    void onPass() {
        Frame newer = learner.isListening() ? frameAt(mirror.tick() - periodTicks) : null;
        Frame older = newer == null ? null : frameAt(mirror.tick() - 2 * periodTicks);
        if (newer == null || older == null) {
            return;
        }
        baselines.set(mirror.tick(), newer.tick(), rows[1], older.tick(), rows[2]);
        // Sample at most a quarter of the actors, since one actor's updates on consecutive ticks are nearly the same.
        for (int left = mirror.slotLimit() / 4; left > 0 && learner.isListening(); left--) {
            next = (next + 1) % mirror.slotLimit();
            if (mirror.isHeldSince(next, older.tick())) {
                ActorCodec codec = codecs[mirror.typeId(next)];
                codec.quantise(mirror.fields().current(), mirror.row(next), rows[0], 0);
                codec.quantise(newer.fields(), mirror.row(next), rows[1], 0);
                codec.quantise(older.fields(), mirror.row(next), rows[2], 0);
                codec.writeDelta(scratch.clear(), rows[0], 0, baselines, learner.nextRows(1));
            }
        }
    }

    private @Nullable Frame frameAt(int tick) {
        Frames frames = mirror.frames(Level.FOREGROUND);
        for (int back = 0; back < Frames.HISTORY; back++) {
            Frame frame = frames.back(back);
            if (frame != null && frame.tick() == tick) {
                return frame;
            }
        }
        return null;
    }
}
