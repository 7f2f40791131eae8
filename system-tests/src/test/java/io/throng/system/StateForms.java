package io.throng.system;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.BlockCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Tells from their headers which forms of page and block a client has been sent. */
final class StateForms {
    /** At the standard rates. */
    private static final int PAGE_PERIOD_TICKS = 15;

    enum Form {
        KEYFRAME,
        KEYFRAME_ON_THE_BULK_STREAM,
        PAGE_WITHOUT_CODEBOOK,
        PREDICTED_RANGE_CODED_PAGE,
        UNPREDICTED_RANGE_CODED_PAGE,
        HELD_PAGE,
        RESENT_PAGE,
        SLOW_CHAIN,
        BLOCK_WITH_TWO_BASELINES,
        BLOCK_WITH_ONE_BASELINE,
        BLOCK_WITH_NO_BASELINE,
        BLOCK_WITH_CODEBOOK
    }

    private record Arrival(PageHeader header, int packetTick) {}

    final Set<Form> seen = EnumSet.noneOf(Form.class);
    private final List<Arrival> arrivals = new ArrayList<>();

    /** Takes a bunch that the client used. */
    void add(Level level, int packetTick, BitReader bunch) {
        bunch.showAll((bytes, offset, length) -> {
            BitReader in = new BitReader().wrap(bytes, offset, length);
            if (level == Level.BACKGROUND) {
                addPage(PageHeader.read(in, packetTick), packetTick);
            } else {
                addBlock(in, packetTick);
            }
        });
    }

    private void addPage(PageHeader header, int packetTick) {
        if (header.newerTick() == PageVersion.NO_TICK) {
            seen.add(Form.KEYFRAME);
        } else if (header.place() == Codebooks.NONE) {
            seen.add(Form.PAGE_WITHOUT_CODEBOOK);
        } else {
            seen.add(isUnpredicted(header) ? Form.UNPREDICTED_RANGE_CODED_PAGE : Form.PREDICTED_RANGE_CODED_PAGE);
        }
        List<Arrival> earlier = arrivals.stream()
                .filter(arrival -> arrival.header.page() == header.page())
                .toList();
        boolean isNew = earlier.stream().noneMatch(arrival -> arrival.header.tick() == header.tick());
        for (Arrival other : earlier) {
            if (isNew && other.header.newerTick() == header.tick()) {
                seen.add(Form.HELD_PAGE);
            }
            // A gateway first sends a page's versions in order, so only a second sending can follow a later version.
            if (other.header.tick() > header.tick() && other.packetTick < packetTick) {
                seen.add(Form.RESENT_PAGE);
            }
            if (other.header.tick() == header.newerTick() && skipsAVersion(other.header) && skipsAVersion(header)) {
                seen.add(Form.SLOW_CHAIN);
            }
        }
        arrivals.add(new Arrival(header, packetTick));
    }

    private void addBlock(BitReader in, int tick) {
        var header = new BlockCodec();
        in.skip(1);
        header.readHeader(in, tick);
        if (header.olderTick != BlockCodec.NONE) {
            seen.add(header.place == Codebooks.NONE ? Form.BLOCK_WITH_TWO_BASELINES : Form.BLOCK_WITH_CODEBOOK);
        } else {
            seen.add(header.newerTick == BlockCodec.NONE ? Form.BLOCK_WITH_NO_BASELINE : Form.BLOCK_WITH_ONE_BASELINE);
        }
    }

    private static boolean skipsAVersion(PageHeader header) {
        return isUnpredicted(header) && header.tick() - header.newerTick() >= 2 * PAGE_PERIOD_TICKS;
    }

    private static boolean isUnpredicted(PageHeader header) {
        return header.newerTick() != PageVersion.NO_TICK && header.olderTick() == PageVersion.NO_TICK;
    }
}
