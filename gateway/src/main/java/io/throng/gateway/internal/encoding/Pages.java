package io.throng.gateway.internal.encoding;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.metering.Breakdown;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.RangeEncoder;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;

/**
 * The background, as pages that every client shares. A share of them have their turn on each tick. A page that has changed gets
 * a new version then, and one more on its next turn, which shows that it has stopped. Each version is encoded at most once in each
 * of its {@link Page forms}, so the most that it can cost depends only on the world.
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
    private final long[] lapBytes = new long[Page.FORMS];
    private Page[] pages = {};
    private int frontier;
    private long refreshCount;
    private long credit;
    private long rowsEncoded;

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

    /** The page whose turn is next. */
    public int frontier() {
        return frontier;
    }

    public long refreshCount() {
        return refreshCount;
    }

    /** What a client takes that follows the chain of this hop, with the bunches' headers. */
    public int bytesPerSecond(int hop) {
        return (int) (lapBytes[Page.formOfChain(hop)] * rateHz / hop);
    }

    /** Says where the bits of an encoding went. One whose baselines have gone counts as a keyframe of the newest version. */
    public void describe(Page page, PageEncoding encoding, Breakdown to) {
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
                        CodebookVersion.tableOf(encoding.edition));
            }
        }
        to.settle();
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
        CodebookVersion edition = learner.inUse();
        Prefetch.keep(edition == null || credit < tickHz ? 0 : edition.table.prefetch());
        for (; credit >= tickHz; credit -= tickHz) {
            refresh(pages[frontier]);
            frontier = (frontier + 1) % pages.length;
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
                lapBytes[form] += bytes - page.latestBytes[form];
                page.latestBytes[form] = bytes;
            }
        }
    }

    /** What the page takes on a chain. Until it has had a hop that long, it may take as much as a keyframe. */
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
            version.generations[i] = mirror.generation(slot);
            if (version.generations[i] != 0) {
                version.types[i] = mirror.typeId(slot);
                codecs[version.types[i]].quantise(fields, mirror.row(slot), version.fields, i * version.stride);
                page.actors++;
            }
        }
    }

    void encode(Page page, int number, PageEncoding made) {
        int form = made.form;
        PageVersion version = page.version(number);
        PageVersion newer = newer(page, number, form);
        PageVersion older = older(page, number, form);
        CodebookVersion edition = form == Page.KEYFRAME ? null : learner.inUse();
        made.version = number;
        made.tick = version.tick;
        made.edition = edition;
        BitWriter out = made.bits.clear();
        PageHeader.writeAddress(out, page.index, 0);
        made.bodyOffset = out.byteLength();
        PageHeader.writeBaselines(out, version.tick, newer.tick, older.tick, CodebookVersion.placeOf(edition));
        codec.write(
                out,
                version,
                newer,
                older,
                edition == null
                        ? null
                        : (context, first, second) -> edition.table.encode(range, out, context, first, second));
        range.finish(out);
        rowsEncoded += page.actors;
    }

    private void teach(Page page, int form) {
        // The forms without a prediction have few contexts, so each is learnt from only as often as the rarest of them
        // comes.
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
