package io.throng.engine.internal.takeover;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.journal.Journal;
import io.throng.link.internal.batch.Batch;
import java.util.List;

/**
 * What comes before the journal in each batch for a follower.
 *
 * @param build see {@link TakeoverSettings#build}
 * @param isHeld whether the primary holds this tick's output until the follower has it, so that the follower is in sync from here on
 * @param isLast whether the primary has stopped after this tick, for a handover
 * @param gateways the ids of the gateways that the primary hears
 */
record TickHeader(
        int tick, Arbiter.Term term, long build, boolean isHeld, boolean isLast, long lagNs, List<Long> gateways) {
    static TickHeader read(BitReader in) {
        return new TickHeader(
                in.readVarint(),
                new Arbiter.Term(in.readVarint(), in.readLong()),
                in.readLong(),
                in.readVarint() != 0,
                in.readVarint() != 0,
                in.readLong(),
                Journal.readList(in, in::readLong));
    }

    /** Writes a whole number of bytes. */
    void write(Batch batch) {
        var out = new BitWriter();
        out.writeVarint(tick);
        out.writeVarint(term.number());
        out.writeLong(term.engineId());
        out.writeLong(build);
        out.writeVarint(isHeld ? 1 : 0);
        out.writeVarint(isLast ? 1 : 0);
        out.writeLong(lagNs);
        Journal.writeList(out, gateways, out::writeLong);
        batch.append(out.array(), out.byteLength());
    }
}
