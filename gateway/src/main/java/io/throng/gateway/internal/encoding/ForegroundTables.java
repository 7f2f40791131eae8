package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the senders' {@link ForegroundEncoder encoders} share: the menu, and a table of deltas for each pair on it. */
final class ForegroundTables {
    final PairMenu menu = new PairMenu();
    final AbsoluteRows absolute;

    /** By the age of a pair on the menu. */
    final UpdateTable[] byAge = new UpdateTable[Frames.HISTORY];

    private final Mirror mirror;
    private final List<ForegroundEncoder> encoders = new ArrayList<>();

    ForegroundTables(Mirror mirror, ActorCodecs codecs) {
        this.mirror = mirror;
        absolute = new AbsoluteRows(mirror, codecs, Level.FOREGROUND);
        Arrays.setAll(byAge, unused -> new UpdateTable());
    }

    ForegroundEncoder newEncoder(ActorCodecs own) {
        var encoder = new ForegroundEncoder(mirror, own, this);
        encoders.add(encoder);
        return encoder;
    }

    void onPass() {
        Frames frames = mirror.frames(Level.FOREGROUND);
        if (frames.isFresh()) {
            absolute.start(frames.newest());
            for (int i = 0; i < encoders.size(); i++) {
                ForegroundEncoder encoder = encoders.get(i);
                encoder.onFrame();
                menu.takeDemand(encoder.demand);
            }
            menu.revise(ChannelEncoder.blocksWorthPackingAll(mirror));
        }
    }
}
