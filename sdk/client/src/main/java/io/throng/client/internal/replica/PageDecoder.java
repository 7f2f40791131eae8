package io.throng.client.internal.replica;

import io.throng.model.internal.bits.BitReader;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client's recent versions of every background page. */
final class PageDecoder {
    final Codebooks books = new Codebooks();

    private final PageCodec codec;
    private final List<PageVersion @Nullable []> histories = new ArrayList<>();
    private final List<@Nullable PageVersion> newest = new ArrayList<>();

    PageDecoder(ActorCodecs codecs) {
        codec = new PageCodec(codecs);
    }

    /** Decodes the rest of a page's bunch. Returns false if it came too late to decode. */
    boolean read(int page, int tick, BitReader in) {
        while (histories.size() <= page) {
            histories.add(null);
            newest.add(null);
        }
        PageVersion[] history = histories.get(page);
        if (history == null) {
            history = codec.emptyHistory();
            histories.set(page, history);
        }
        PageVersion version = codec.read(in, history, books, tick);
        PageVersion before = newest.get(page);
        if (version != null && (before == null || version.tick >= before.tick)) {
            newest.set(page, version);
        }
        return version != null;
    }

    @Nullable
    PageVersion newest(int page) {
        return page < newest.size() ? newest.get(page) : null;
    }
}
