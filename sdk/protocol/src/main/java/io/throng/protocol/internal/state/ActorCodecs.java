package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.WorldDescription;
import java.util.Arrays;

/** A world's codecs, by level and type. */
public final class ActorCodecs {
    private final ActorCodec[][] byLevel = new ActorCodec[Levels.COUNT][];

    public ActorCodecs(WorldDescription world) {
        for (Level level : Levels.ALL) {
            byLevel[Levels.index(level)] = world.types().stream()
                    .map(type -> new ActorCodec(type, level, world.settings()))
                    .toArray(ActorCodec[]::new);
        }
    }

    /** Indexed by type. Do not change it. */
    public ActorCodec[] of(Level level) {
        return byLevel[Levels.index(level)];
    }

    /** The most fields that any type has at this level. */
    public int maxFields(Level level) {
        return Arrays.stream(of(level)).mapToInt(ActorCodec::fields).max().orElse(0);
    }
}
