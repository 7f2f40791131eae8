package io.throng.gateway.internal.encoding;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.metering.Breakdown;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.codes.RangeEncoder;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;

/**
 * The background, as pages that every client shares. Each tick refreshes the next few pages, so that every page is refreshed at the
 * background's rate.
 *
 * <p>A refresh gives a page a new version if the page has changed. When a page stops changing it gets one more version, which shows
 * clients that its actors have stopped. A version is encoded at most once in each {@link Page form}, so the cost is bounded by the
 * world's size, however many clients there are.
 */
public final class Pages {

    private final Mirror mirror;
    private final PageCodec codec;
    private final Learner learner;
    private final ActorCodec[] codecs;
    private final int rateHz;
    private final int tickHz;
    private final RangeEncoder range = new RangeEncoder();
    private final BitWriter scratch = new BitWriter();
    private final long[] chainBytes = new long[Page.FORMS];
    private Page[] pages = {};
    private int nextToRefresh;
    private long refreshCount;
    private long credit;
    private long rowsEncoded;

    /** The encoding that is being made, under this object's lock. */
    private PageEncoding making = new PageEncoding(Page.KEYFRAME);

    private final PairSink toRange = (context, first, second) ->
            requireNonNull(making.codebook).table.encode(range, making.bits, context, first, second);

    Pages(Mirror mirror, ActorCodecs codecs, Learner learner) {
        this.learner = learner;
        this.mirror = mirror;
        this.codecs = codecs.of(Level.BACKGROUND);
        codec = new PageCodec(codecs);
        rateHz = mirror.description().settings().background().rateHz();
        tickHz = mirror.description().settings().tickHz();
    }

    public int count() {
        return pages.length;
    }

    public Page get(int index) {
        return pages[index];
    }

    /** The index of the page that will be refreshed next. */
    public int nextToRefresh() {
        return nextToRefresh;
    }

    public long refreshCount() {
        return refreshCount;
    }

    /** The bytes a second that a client gets if it follows the chain of this hop, with the bunches' headers. */
    public int bytesPerSecond(int hop) {
        return (int) (chainBytes[Page.formOfChain(hop)] * rateHz / hop);
    }

    /** Reports an encoding to the traffic breakdown. If its baselines are gone, it counts as a keyframe of the newest version. */
    public synchronized void describe(Page page, PageEncoding encoding, Breakdown to) {
        boolean isKept = page.keepsBaselinesOf(encoding.version, encoding.form);
        int number = isKept ? encoding.version : page.newest;
        int form = isKept ? encoding.form : Page.KEYFRAME;
        PageVersion version = page.version(number);
        PageVersion newer = newer(page, number, form);
        PageVersion older = older(page, number, form);
        codec.select(version, newer, older);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            if (version.generations[slot] != 0) {
                to.onRow(
                        version.types[slot],
                        version.fields,
                        slot * version.stride,
                        codec.baselinesOf(slot, version, newer, older),
                        CodebookVersion.tableOf(encoding.codebook));
            }
        }
        to.endSample();
    }

    long rowsEncoded() {
        return rowsEncoded;
    }

    void onTick() {
        int known = pages.length;
        if (known * PageVersion.SLOTS < mirror.slotLimit()) {
            pages = Arrays.copyOf(pages, (mirror.slotLimit() - 1) / PageVersion.SLOTS + 1);
            for (int index = known; index < pages.length; index++) {
                pages[index] = new Page(this, index, codec);
            }
        }
        credit += (long) rateHz * pages.length;
        CodebookVersion codebook = learner.inUse();
        Prefetch.keep(codebook == null || credit < tickHz ? 0 : codebook.table.prefetch());
        for (; credit >= tickHz; credit -= tickHz) {
            refresh(pages[nextToRefresh]);
            nextToRefresh = (nextToRefresh + 1) % pages.length;
            refreshCount++;
        }
    }

    private void refresh(Page page) {
        boolean hasChanged = mirror.takePageChange(page.index);
        boolean hasVersion = hasChanged || page.hadChanged;
        page.hadChanged = hasChanged;
        if (hasVersion) {
            sample(page);
        }
        for (int form = Page.PREDICTED; form < Page.FORMS; form++) {
            if (hasVersion && page.hasForm(form)) {
                teach(page, form);
            }
            if (Page.formOfChain(Page.hopOf(form)) == form) {
                int bytes = hasVersion ? weigh(page, form) : 0;
                chainBytes[form] += bytes - page.latestBytes[form];
                page.latestBytes[form] = bytes;
            }
        }
    }

    /** The bytes of the page's latest hop in this form. Until the page has had such a hop, a keyframe's size is the estimate. */
    private int weigh(Page page, int form) {
        if (!page.hasForm(form) && page.latestBytes[form] != 0) {
            return page.latestBytes[form];
        }
        return Packets.BUNCH_HEADER_BYTES
                + requireNonNull(page.encoding(page.newest, page.hasForm(form) ? form : Page.KEYFRAME))
                        .bytes();
    }

    private void sample(Page page) {
        PageVersion version = page.version(++page.newest);
        version.tick = mirror.tick();
        int[] fields = mirror.fields().current();
        page.actors = 0;
        for (int i = 0; i < PageVersion.SLOTS; i++) {
            int slot = page.index * PageVersion.SLOTS + i;
            version.generations[i] = mirror.publicGeneration(slot);
            if (version.generations[i] != 0) {
                version.types[i] = mirror.typeId(slot);
                codecs[version.types[i]].quantise(fields, mirror.row(slot), version.fields, i * version.stride);
                page.actors++;
            }
        }
    }

    /** Any sender. It does nothing if another has just made this encoding. */
    synchronized void encode(Page page, int number, PageEncoding made) {
        if (made.version == number) {
            return;
        }
        int form = made.form;
        PageVersion version = page.version(number);
        PageVersion newer = newer(page, number, form);
        PageVersion older = older(page, number, form);
        CodebookVersion codebook = form == Page.KEYFRAME ? null : learner.inUse();
        made.tick = version.tick;
        made.codebook = codebook;
        BitWriter out = made.bits.clear();
        PageHeader.writeAddress(out, page.index, 0);
        made.bodyOffset = out.byteLength();
        PageHeader.writeBaselines(out, version.tick, newer.tick, older.tick, CodebookVersion.placeOf(codebook));
        making = made;
        codec.write(out, version, newer, older, codebook == null ? null : toRange);
        range.finish(out);
        rowsEncoded += page.actors;
        made.version = number;
    }

    private void teach(Page page, int form) {
        // Forms without a prediction have few contexts, so they are taught only on the versions that end the longest
        // hop.
        boolean isTaught = form == Page.PREDICTED || page.newestOnChain(Page.LONGEST_HOP) == page.newest;
        if (isTaught && learner.isListening()) {
            codec.write(
                    scratch.clear(),
                    page.version(page.newest),
                    newer(page, page.newest, form),
                    older(page, page.newest, form),
                    learner.nextRows(page.actors));
        }
    }

    private PageVersion newer(Page page, int number, int form) {
        return form == Page.KEYFRAME ? codec.none() : page.version(number - Page.hopOf(form));
    }

    private PageVersion older(Page page, int number, int form) {
        return form == Page.PREDICTED ? page.version(number - 2) : codec.none();
    }
}
