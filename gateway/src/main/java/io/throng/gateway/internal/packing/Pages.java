package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.metering.Breakdown;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The background, as pages that every client shares. A share of them falls due on each tick; one that has changed gets a new version then, and another on its next turn, which shows that it has stopped. Each version is encoded once for each pair of baselines that some client has.
 */
public final class Pages {
    private static final class Page {
        final PageVersion[] history;
        /** By {@code newerBack * HISTORY + olderBack}. */
        final @Nullable BitWriter[] encodings = new BitWriter[PageVersion.HISTORY * PageVersion.HISTORY];

        final BitSet encoded = new BitSet();
        int newest = -1;
        boolean hadChanged;

        Page(int stride) {
            history = PageVersion.newHistory(stride);
        }
    }

    private final Mirror mirror;
    private final PageCodec codec;
    private final ActorCodec[] codecs;
    private final int rateHz;
    private final int tickHz;
    private final List<Page> pages = new ArrayList<>();

    private int frontier;
    private long turnsTaken;
    private long credit;
    private int lastTick;

    public Pages(Mirror mirror, ActorCodecs codecs) {
        this.mirror = mirror;
        this.codecs = codecs.of(Level.BACKGROUND);
        codec = new PageCodec(codecs);
        rateHz = mirror.description().settings().background().rateHz();
        tickHz = mirror.description().settings().tickHz();
    }

    /** Takes the turns of the tick that the mirror has just reached. */
    public void onStep() {
        while (pages.size() * PageVersion.SLOTS < mirror.slotLimit()) {
            pages.add(new Page(codec.stride()));
        }
        credit += (long) (mirror.tick() - lastTick) * rateHz * pages.size();
        lastTick = mirror.tick();
        for (long turns = Math.min(credit / tickHz, pages.size()); turns > 0; turns--) {
            Page page = pages.get(frontier);
            boolean hasChanged = mirror.takePageChange(frontier);
            if (hasChanged || page.hadChanged) {
                sample(frontier);
            }
            page.hadChanged = hasChanged;
            frontier = (frontier + 1) % pages.size();
            turnsTaken++;
        }
        credit %= tickHz;
    }

    int count() {
        return pages.size();
    }

    /** The page whose turn is next. */
    int frontier() {
        return frontier;
    }

    long turnsTaken() {
        return turnsTaken;
    }

    /** Its tick is {@link PageVersion#NO_TICK} until the page has had a turn. */
    PageVersion newest(int index) {
        Page page = pages.get(index);
        return page.history[page.newest & (PageVersion.HISTORY - 1)];
    }

    /** The newest version, against the baselines that are that many versions back. */
    BitWriter encoded(int index, int newerBack, int heldOlderBack) {
        int olderBack = usefulOlderBack(newerBack, heldOlderBack);
        Page page = pages.get(index);
        int key = newerBack * PageVersion.HISTORY + olderBack;
        BitWriter out = page.encodings[key];
        if (out == null) {
            out = new BitWriter();
            page.encodings[key] = out;
        }
        if (!page.encoded.get(key)) {
            page.encoded.set(key);
            codec.write(out.clear(), index, page.history, page.newest, newerBack, olderBack);
        }
        return out;
    }

    /** Says what {@link #encoded} gives for the same arguments. */
    void describe(int index, int newerBack, int heldOlderBack, Breakdown to) {
        Page page = pages.get(index);
        to.onPage(
                newest(index),
                codec.baseline(page.history, page.newest, newerBack),
                codec.baseline(page.history, page.newest, usefulOlderBack(newerBack, heldOlderBack)));
    }

    /** People change course, so a velocity from over a second ago predicts worse than none. */
    private int usefulOlderBack(int newerBack, int heldOlderBack) {
        return newerBack > Math.max(2, rateHz) ? 0 : heldOlderBack;
    }

    private void sample(int index) {
        Page page = pages.get(index);
        page.newest++;
        page.encoded.clear();
        PageVersion version = newest(index);
        version.number = page.newest;
        version.tick = mirror.tick();
        int[] lanes = mirror.lanes().current();
        for (int i = 0; i < PageVersion.SLOTS; i++) {
            int slot = index * PageVersion.SLOTS + i;
            version.generations[i] = mirror.generation(slot);
            if (version.generations[i] != 0) {
                version.types[i] = mirror.typeId(slot);
                codecs[version.types[i]].quantise(lanes, mirror.row(slot), version.lanes, i * version.stride);
            }
        }
    }
}
