package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.Baselines;
import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.PageVersion;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * Fills one client's packets for a tick: events first, then state by urgency until the budget runs out. State is never
 * resent. A unit that is lost, or does not fit, goes again on a later turn against whatever was acknowledged.
 */
public final class Packer {
    // When the budget is short, each level's rate falls in inverse proportion to its weight.
    private static final int FOREGROUND_WEIGHT = 8;
    private static final int MIDGROUND_WEIGHT = 3;
    private static final int BACKGROUND_WEIGHT = 2;
    /** A page may wait this share of its period to save a datagram. */
    private static final int PATIENCE_DIVISOR = 5;

    private final SharedState shared;
    private final ReplicationSettings settings;
    private final Budget budget;
    private final Counters counters;
    private final ChannelTable foreground;
    private final ChannelTable midground;
    private final TurnQueue foregroundTurns;
    private final TurnQueue midgroundTurns;
    private final TurnQueue pageTurns;
    private final List<Baselines> pageBaselines = new ArrayList<>();
    private final int rosterTick;

    /** The client has been sent a roster of the mirror's present tick, so it needs no page that is older. */
    public Packer(
            SharedState shared, ChannelTable foreground, ChannelTable midground, Budget budget, Counters counters) {
        this.shared = shared;
        this.foreground = foreground;
        this.midground = midground;
        this.budget = budget;
        this.counters = counters;
        settings = shared.mirror().description().settings();
        rosterTick = shared.mirror().tick();
        foregroundTurns = new TurnQueue(FOREGROUND_WEIGHT, settings.foreground().rateHz(), settings.tickHz());
        midgroundTurns = new TurnQueue(MIDGROUND_WEIGHT, settings.midground().rateHz(), settings.tickHz());
        pageTurns = new TurnQueue(BACKGROUND_WEIGHT, settings.background().rateHz(), settings.tickHz());
    }

    /** Notes the pages that fell due. Call it for every tick, packed or not. */
    public void onStep() {
        IntArrayList due = shared.pages().due();
        for (int i = 0; i < due.size(); i++) {
            if (!pageTurns.add(due.getInt(i), shared.mirror().tick())) {
                counters.add(Counter.TURNS_OVER_BUDGET);
            }
        }
    }

    /**
     * Writes this tick's share. Call it at most once for a tick.
     *
     * @param isWelcomed whether the client has the type descriptions, without which it can decode no state
     */
    public void pack(PacketWriter out, boolean isWelcomed, boolean isJoining, long nowNs) {
        budget.refill(isJoining, nowNs);
        // Events get half at first, so that neither they nor state can starve the other.
        out.writeReliable(room(out) / 2);
        if (isWelcomed) {
            int tick = shared.mirror().tick();
            queueGroups(foreground, foregroundTurns, tick);
            queueGroups(midground, midgroundTurns, tick);
            while (room(out) > 0 && packMostUrgent(out, tick)) {
                // The condition does the work.
            }
        }
        out.writeReliable(room(out));
    }

    public void onDelivered(long receipt) {
        int unit = (int) (receipt >>> 32) >>> 2;
        Baselines baselines =
                switch (Levels.ALL.get((int) (receipt >>> 32) & 3)) {
                    case FOREGROUND -> foreground.groups()[unit].baselines;
                    case MIDGROUND -> midground.groups()[unit].baselines;
                    case BACKGROUND -> pageBaselines.get(unit);
                };
        baselines.acknowledge((int) receipt);
    }

    private int room(PacketWriter out) {
        return budget.available() - out.openBytes();
    }

    /** Groups take their turns on different ticks, which keeps packets an even size. */
    private void queueGroups(ChannelTable table, TurnQueue turns, int tick) {
        int rateHz = settings.of(table.level()).rateHz();
        ChannelGroup[] groups = table.groups();
        for (int index = 0; index < groups.length; index++) {
            long turn = ((long) tick + index) * rateHz / settings.tickHz();
            if (groups[index].active != 0 && groups[index].lastTurn != turn) {
                groups[index].lastTurn = turn;
                if (!turns.add(index, tick)) {
                    counters.add(Counter.TURNS_OVER_BUDGET);
                }
            }
        }
    }

    /** Returns false when nothing more should go on this tick. */
    private boolean packMostUrgent(PacketWriter out, int tick) {
        long near = foregroundTurns.urgency(tick);
        long middle = midgroundTurns.urgency(tick);
        long far = pageTurns.urgency(tick);
        if (near > 0 && near >= middle && near >= far) {
            packGroup(out, foreground, foregroundTurns, shared.foreground());
        } else if (middle > 0 && middle >= far) {
            packGroup(out, midground, midgroundTurns, shared.midground());
        } else {
            return far > 0 && packPage(out, tick, near == 0 && middle == 0);
        }
        return true;
    }

    private static void packGroup(PacketWriter out, ChannelTable table, TurnQueue turns, GroupEncoder encoder) {
        int index = turns.first();
        turns.removeFirst();
        ChannelGroup group = table.groups()[index];
        int version = group.nextVersion;
        BitWriter bunch = encoder.encode(index, group);
        if (bunch != null) {
            write(out, table.level(), index, version, bunch);
        }
    }

    private boolean packPage(PacketWriter out, int tick, boolean mayWait) {
        int page = pageTurns.first();
        while (pageBaselines.size() <= page) {
            pageBaselines.add(new Baselines(PageVersion.HISTORY));
        }
        Baselines baselines = pageBaselines.get(page);
        PageVersion version = shared.pages().newest(page);
        if (version.tick > rosterTick && !baselines.has(version.number)) {
            BitWriter bunch = shared.pages()
                    .encoded(page, baselines.newerBack(version.number), baselines.olderBack(version.number));
            // A datagram costs far more than its bytes, so a little overflow waits for room in the next tick's.
            if (mayWait
                    && out.wouldOverflow(bunch.byteLength())
                    && pageTurns.size() * bunch.byteLength() < Packets.MAX_BYTES
                    && pageTurns.ticksLate(tick) < pageTurns.periodTicks() / PATIENCE_DIVISOR) {
                return false;
            }
            write(out, Level.BACKGROUND, page, version.number, bunch);
        }
        pageTurns.removeFirst();
        return true;
    }

    private static void write(PacketWriter out, Level level, int unit, int version, BitWriter bunch) {
        long receipt = (long) (unit << 2 | Levels.index(level)) << 32 | Integer.toUnsignedLong(version);
        out.writeUnreliable(StateBunches.kind(level), bunch.array(), bunch.byteLength(), receipt);
    }
}
