package io.throng.gateway.internal.mirror;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The recent frames of the foreground or the midground. Every client is sent a level on the same frames, which are counted in
 * send passes and not in ticks, so a gateway that is late still has the baselines that its clients have acknowledged.
 */
public final class Frames {
    /** How many frames' ticks are remembered. The foreground keeps the values of all of them. */
    public static final int HISTORY = BlockCodec.HISTORY;

    /** The midground keeps the values of this many of its newest frames. Of older frames it keeps only the anchors. */
    public static final int RECENT = 8;

    /** An anchor is a frame whose number is a multiple of this. */
    public static final int ANCHOR_PERIOD = 4;

    private final FieldStore fields;
    private final PoseStore poses;
    private final boolean keepsAll;
    private final int rateHz;
    private final int tickHz;
    private final Frame[] kept = new Frame[HISTORY];
    private final int[] ticks = new int[HISTORY];
    private int newest = -1;
    private int credit;
    private boolean isFresh;

    Frames(Level level, ReplicationSettings settings, FieldStore fields, PoseStore poses) {
        this.fields = fields;
        this.poses = poses;
        keepsAll = level == Level.FOREGROUND;
        rateHz = settings.of(level).rateHz();
        tickHz = settings.tickHz();
        credit = tickHz - rateHz;
        Arrays.setAll(kept, unused -> new Frame());
    }

    /** Starts a send pass, and takes a frame if the level's rate makes one due. */
    void onPass(int tick) {
        credit += rateHz;
        isFresh = credit >= tickHz;
        if (isFresh) {
            credit -= tickHz;
            Frame frame = kept[place(++newest)];
            frame.number = newest;
            frame.tick = tick;
            frame.fields = fields.copy(frame.fields);
            frame.poses = poses.copy(frame.poses);
            ticks[newest % HISTORY] = tick;
        }
    }

    /** Whether the present pass has a frame, which is then the newest. */
    public boolean isFresh() {
        return isFresh;
    }

    /** The number of the newest frame, or -1. */
    public int newest() {
        return newest;
    }

    /** The tick of one of the last {@link #HISTORY} frames. */
    public int tick(int number) {
        return ticks[number % HISTORY];
    }

    /** The frame that is {@code count} before the newest, or null if its values are not kept. */
    public @Nullable Frame back(int count) {
        Frame frame = count > newest ? null : kept[place(newest - count)];
        return frame != null && frame.number == newest - count ? frame : null;
    }

    private int place(int number) {
        if (keepsAll) {
            return number % HISTORY;
        }
        return number % ANCHOR_PERIOD == 0 ? RECENT + number % HISTORY / ANCHOR_PERIOD : number % RECENT;
    }
}
