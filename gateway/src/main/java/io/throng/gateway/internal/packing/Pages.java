package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.metering.Breakdown;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The background, as pages that every client shares. A share of them falls due in each round; one that has changed gets a new version then, and another on its next turn, which shows that it has stopped. Each version is encoded once for each pair of baselines and codebook that some client has.
 */
public final class Pages {
    private static final class Encoding {
        final BitWriter bits = new BitWriter();
        int newerBack;
        int olderBack;

        @Nullable
        Edition edition;
    }

    private static final class Page {
        final PageVersion[] history;
        /** Of the newest version. The first {@code encoded} are in use, and the rest are kept for their buffers. */
        final List<Encoding> encodings = new ArrayList<>();

        int encoded;
        int newest = -1;
        boolean hadChanged;

        Page(int stride) {
            history = PageVersion.newHistory(stride);
        }
    }

    private final Mirror mirror;
    private final PageCodec codec;
    private final Learner learner;
    private final ActorCodec[] codecs;
    private final int rateHz;
    private final int tickHz;
    private final List<Page> pages = new ArrayList<>();

    private int frontier;
    private long turnsTaken;
    private long credit;

    public Pages(Mirror mirror, ActorCodecs codecs, Learner learner) {
        this.learner = learner;
        this.mirror = mirror;
        this.codecs = codecs.of(Level.BACKGROUND);
        codec = new PageCodec(codecs);
        rateHz = mirror.description().settings().background().rateHz();
        tickHz = mirror.description().settings().tickHz();
    }

    /** Takes a round's turns, at the tick that the mirror has reached. */
    public void onRound() {
        while (pages.size() * PageVersion.SLOTS < mirror.slotLimit()) {
            pages.add(new Page(codec.stride()));
        }
        credit += (long) rateHz * pages.size();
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
    BitWriter encoded(int index, int newerBack, int heldOlderBack, @Nullable Edition held) {
        int olderBack = usefulOlderBack(newerBack, heldOlderBack);
        Edition edition = olderBack == 0 ? null : held;
        Page page = pages.get(index);
        boolean isNewPair = true;
        for (int i = 0; i < page.encoded; i++) {
            Encoding known = page.encodings.get(i);
            if (known.newerBack == newerBack && known.olderBack == olderBack) {
                if (Objects.equals(known.edition, edition)) {
                    return known.bits;
                }
                isNewPair = false;
            }
        }
        if (page.encoded == page.encodings.size()) {
            page.encodings.add(new Encoding());
        }
        Encoding made = page.encodings.get(page.encoded++);
        made.newerBack = newerBack;
        made.olderBack = olderBack;
        made.edition = edition;
        codec.write(
                made.bits.clear(),
                index,
                page.history,
                page.newest,
                newerBack,
                olderBack,
                Edition.placeOf(edition),
                Edition.tableOf(edition));
        // Baselines with a gap between them come of joins and stalls, and would teach habits that soon pass.
        if (isNewPair && olderBack == newerBack + 1 && learner.isListening()) {
            teach(
                    newest(index),
                    codec.baseline(page.history, page.newest, newerBack),
                    codec.baseline(page.history, page.newest, olderBack));
        }
        return made.bits;
    }

    /** Says what {@link #encoded} gives for the same arguments. */
    void describe(int index, int newerBack, int heldOlderBack, @Nullable Edition edition, Breakdown to) {
        Page page = pages.get(index);
        to.onPage(
                newest(index),
                codec.baseline(page.history, page.newest, newerBack),
                codec.baseline(page.history, page.newest, usefulOlderBack(newerBack, heldOlderBack)),
                Edition.tableOf(edition));
    }

    /** People change course, so a velocity from over a second ago predicts worse than none. */
    private int usefulOlderBack(int newerBack, int heldOlderBack) {
        return newerBack > Math.max(2, rateHz) ? 0 : heldOlderBack;
    }

    private void teach(PageVersion version, PageVersion newer, PageVersion older) {
        int ratio = ActorCodec.ratio(version.tick, newer.tick, older.tick);
        for (int slot = 0; slot < PageVersion.SLOTS && ratio != ActorCodec.NO_PREDICTION; slot++) {
            int generation = version.generations[slot];
            if (generation != 0
                    && generation == newer.generations[slot]
                    && generation == older.generations[slot]
                    && codecs[version.types[slot]].type().movementLanes() > 0) {
                int at = slot * version.stride;
                codecs[version.types[slot]].describeDelta(
                        learner.nextRow(), version.lanes, at, newer.lanes, at, older.lanes, at, ratio);
            }
        }
    }

    private void sample(int index) {
        Page page = pages.get(index);
        page.newest++;
        page.encoded = 0;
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
