package io.throng.client.internal.replica;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the client's background pages. A page's versions form a chain, in which each is coded against the one or two
 * before it. If a version is lost, the later ones are held until the gateway sends the lost one again, or replaces it
 * with a keyframe.
 */
final class PageDecoder {
    private static final int MAX_HELD_BYTES = 16 << 20;

    /** Receives each page's versions in order. A version's object is reused once two newer versions have been decoded. */
    interface Listener {
        void onVersion(int page, PageVersion version);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Held(PageHeader header, @Nullable Codebook book, byte[] bunch, int packetTick) {}

    private static final class Page {
        final List<Held> held = new ArrayList<>(0);
        PageVersion newest;
        PageVersion before;

        Page(PageVersion none) {
            newest = none;
            before = none;
        }
    }

    final Codebooks books = new Codebooks();

    private final PageCodec codec;
    private final Listener listener;
    private final PairReader pairs = PairReader.forRangeCodes();
    private final List<@Nullable Page> pages = new ArrayList<>();
    private PageVersion spare;
    private int heldBytes;

    PageDecoder(ActorCodecs codecs, Listener listener) {
        this.listener = listener;
        codec = new PageCodec(codecs);
        spare = codec.newVersion();
    }

    /** Returns false if the bunch can be neither decoded nor held, so that the gateway has to send it again. */
    boolean read(int packetTick, BitReader in) {
        PageHeader header = PageHeader.read(in, packetTick);
        Page page = page(header.page());
        if (header.tick() <= page.newest.tick) {
            return true;
        }
        if (!books.serves(header.place(), packetTick)) {
            return false;
        }
        Codebook book = books.at(header.place(), packetTick);
        if (!isNext(header, page)) {
            return hold(page, header, book, in, packetTick);
        }
        decode(page, header, book, in);
        while (!page.held.isEmpty() && takeHeld(page)) {
            // Each decoded version may be the baseline of another held one.
        }
        return true;
    }

    @Nullable
    PageVersion newest(int index) {
        Page page = index < pages.size() ? pages.get(index) : null;
        return page == null ? null : page.newest;
    }

    private Page page(int index) {
        while (pages.size() <= index) {
            pages.add(null);
        }
        Page page = pages.get(index);
        if (page == null) {
            page = new Page(codec.none());
            pages.set(index, page);
        }
        return page;
    }

    private static boolean isNext(PageHeader header, Page page) {
        return header.newerTick() == PageVersion.NO_TICK || header.newerTick() == page.newest.tick;
    }

    private boolean hold(Page page, PageHeader header, @Nullable Codebook book, BitReader in, int packetTick) {
        if (page.held.stream().anyMatch(held -> held.header.tick() == header.tick())) {
            return true;
        }
        if (page.held.size() == PageVersion.HISTORY || heldBytes >= MAX_HELD_BYTES) {
            return false;
        }
        in.showAll((bytes, offset, length) -> {
            page.held.add(new Held(header, book, Arrays.copyOfRange(bytes, offset, offset + length), packetTick));
            heldBytes += length;
        });
        return true;
    }

    /**
     * Decodes one held delta whose baseline has arrived, or drops one that a keyframe has superseded. Returns false if
     * there is neither.
     */
    private boolean takeHeld(Page page) {
        for (int i = 0; i < page.held.size(); i++) {
            Held held = page.held.get(i);
            boolean isPassed = held.header.tick() <= page.newest.tick;
            if (isPassed || isNext(held.header, page)) {
                page.held.remove(i);
                heldBytes -= held.bunch.length;
                if (!isPassed) {
                    BitReader in = new BitReader().wrap(held.bunch);
                    decode(page, PageHeader.read(in, held.packetTick), held.book, in);
                }
                return true;
            }
        }
        return false;
    }

    private void decode(Page page, PageHeader header, @Nullable Codebook book, BitReader in) {
        boolean isPredicted = header.olderTick() != PageVersion.NO_TICK;
        if (isPredicted && header.olderTick() != page.before.tick) {
            throw new MalformedException("a page names an older baseline that is not the version before its newer one");
        }
        PageVersion version = spare;
        version.tick = header.tick();
        codec.read(
                in,
                version,
                header.newerTick() == PageVersion.NO_TICK ? codec.none() : page.newest,
                isPredicted ? page.before : codec.none(),
                book == null ? null : pairs.begin(book, in));
        spare = page.before.tick == PageVersion.NO_TICK ? codec.newVersion() : page.before;
        page.before = page.newest;
        page.newest = version;
        listener.onVersion(header.page(), version);
    }
}
