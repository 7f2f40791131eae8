package io.throng.gateway.internal.packing;

import io.throng.model.Level;

/**
 * The order in which the levels give way. Each has an urgency that rises with its <em>lateness</em>, the time that its
 * next unit has gone unsent in periods of the level. The most urgent goes first, so a shortage evens them out:
 *
 * <pre>
 * urgency      1    4     8     32    64
 * background   1    4     4.5   18    36
 * midground    1    1     8     32    64
 * foreground   1    1     1     1     2
 * </pre>
 */
final class Ladder {
    private Ladder() {}

    static float urgency(Level level, float lateness) {
        return switch (level) {
            case FOREGROUND -> 32 * lateness;
            case MIDGROUND -> lateness >= 8 ? lateness : 4 + (lateness - 1) * 4 / 7;
            case BACKGROUND ->
                lateness >= 4.5f ? lateness * 8 / 4.5f : lateness >= 4 ? 4 + (lateness - 4) * 8 : lateness;
        };
    }
}
