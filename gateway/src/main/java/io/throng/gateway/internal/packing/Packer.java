package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.Baselines;
import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.learning.CodebookFeed;
import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.metering.Meter;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.PageVersion;
import io.throng.protocol.internal.state.StateBunches;
import java.util.Arrays;

/**
 * Fills one client's packets for a tick: events first, then state by urgency until the budget runs out, and transfers with what is left. State is never
 * resent. A unit that is lost, or does not fit, goes again on a later turn against whatever was acknowledged.
 */
public final class Packer {
    /** The foreground may go although so much is owed, so that one large page does not cost it a turn. */
    private static final int FOREGROUND_LOAN_BYTES = 400;
    /** A foreground with performers in it holds its rate this much longer. It gives up other places instead. */
    private static final int PERFORMER_WEIGHT = 4;
    /** What transfers get of a narrow path. */
    private static final int TRANSFER_DIVISOR = 4;
    /** Pages may wait this share of their period to save a datagram. */
    private static final int PATIENCE_DIVISOR = 5;

    private final SharedState shared;
    private final Budget budget;
    private final UnreliableCalls calls;
    private final Downloads downloads;
    private final CodebookFeed codebooks;
    private final Counters counters;
    private final ChannelTable foreground;
    private final ChannelTable midground;
    private final Rota foregroundRota;
    private final Rota midgroundRota;
    private final Rota pageRota;
    private final int rosterTick;
    private long[] pageBaselines = {};
    private int packedTick;
    private int packedRound;
    private long pageTurnsSeen;

    /** The client is being sent a roster of the mirror's present tick, so it needs no page that is older. */
    public Packer(
            SharedState shared,
            ChannelTable foreground,
            ChannelTable midground,
            UnreliableCalls calls,
            Downloads downloads,
            CodebookFeed codebooks,
            Budget budget,
            Counters counters) {
        this.shared = shared;
        this.foreground = foreground;
        this.midground = midground;
        this.budget = budget;
        this.calls = calls;
        this.downloads = downloads;
        this.codebooks = codebooks;
        this.counters = counters;
        ReplicationSettings settings = shared.mirror().description().settings();
        rosterTick = shared.mirror().tick();
        packedTick = rosterTick - 1;
        packedRound = shared.strain().rounds() - 1;
        pageTurnsSeen = shared.pages().turnsTaken();
        foregroundRota = new Rota(Level.FOREGROUND, settings, packedRound + 1);
        midgroundRota = new Rota(Level.MIDGROUND, settings, packedRound + 1);
        pageRota = new Rota(Level.BACKGROUND, settings, packedRound + 1);
    }

    /**
     * Writes the share of the mirror's tick, or only events if that has been done.
     *
     * @param isWelcomed whether the client has the type descriptions, without which it can decode no state
     *
     */
    public void pack(PacketWriter out, PacketLink link, boolean isWelcomed, boolean isJoining, long nowNs) {
        int tick = shared.mirror().tick();
        if (tick == packedTick) {
            // The engine is silent, but what was lost on the way still has to be sent again.
            if (out.hasReliableWaiting()) {
                budget.refill(isJoining, link.pathBytesPerSecond(nowNs), Budget.BOOST, nowNs);
                shared.meter().onEvents(out.writeReliable(room(out)));
            }
            return;
        }
        int round = shared.strain().rounds();
        Meter meter = shared.meter();
        meter.onRound(link);
        boolean isQueueing = link.pathBytesPerSecond(nowNs) == Congestion.TRICKLE;
        int datagrams = isQueueing
                ? 1
                : (isJoining ? Budget.BOOST : 1) * shared.strain().datagrams();
        counters.add(Counter.ROUNDS_THROTTLED, isQueueing ? 1 : 0);
        budget.refill(isJoining || downloads.isBusy(), link.pathBytesPerSecond(nowNs), datagrams, nowNs);

        // Ahead of the events, among which may be the destruction of their actors.
        calls.write(out, shared.scratch(), room(out) / 2);
        // Events get half at first, so that neither they nor state can starve the other.
        int eventBytes = out.writeReliable(room(out) / 2);
        meter.onEvents(eventBytes);
        if (budget.isNarrow() && !isQueueing) {
            downloads.write(out, Math.min(shared.strain().bulkBytes(), room(out) / TRANSFER_DIVISOR), true);
        }
        if (isWelcomed) {
            counters.add(Counter.FOREGROUND_TURNS_SKIPPED, takeTurns(foreground, foregroundRota, round));
            counters.add(Counter.MIDGROUND_TURNS_SKIPPED, takeTurns(midground, midgroundRota, round));
            counters.add(Counter.BACKGROUND_TURNS_SKIPPED, takePageTurns(round));
            // The other levels are of no use to a joiner until it has the roster, and would only make that later.
            boolean isForegroundOnly = isJoining && out.hasReliableWaiting();
            // A foreground that was always in debt would leave the events nothing.
            int loan = eventBytes == 0 && out.hasReliableWaiting() ? 0 : FOREGROUND_LOAN_BYTES;
            while (packMostUrgent(out, round, isForegroundOnly, loan)) {
                // The condition does the work.
            }
        }
        meter.onEvents(out.writeReliable(room(out)));
        downloads.write(
                out,
                isQueueing ? 0 : Math.min(shared.strain().bulkBytes(), budget.tokens() - out.openBytes()),
                budget.isNarrow());
        counters.add(Counter.ROUNDS_CONGESTED, budget.isNarrow() && budget.tokens() <= out.openBytes() ? 1 : 0);
        packedTick = tick;
        packedRound = round;
    }

    /** Whether the other levels have slowed so far that the foreground is next. */
    public boolean isForegroundPressed() {
        return pageRota.urgency(packedRound) > Ladder.urgency(Level.FOREGROUND, 1);
    }

    /** How many times slower than its rate the midground is going. */
    public float midgroundSlowness() {
        return midgroundRota.slowness();
    }

    /** Reads what the next tick will probably need, and what the last one's acknowledgement will. See {@link Prefetch}. */
    public long prefetch() {
        long sum = budget.available() + pageTurnsSeen + foregroundRota.next() + calls.prefetch() + downloads.prefetch();
        int page = pageRota.next();
        if (page < pageBaselines.length) {
            sum += pageBaselines[Math.max(0, page - 8)]
                    + pageBaselines[page]
                    + pageBaselines[Math.min(pageBaselines.length - 1, page + 6)];
        }
        for (ChannelGroup group : foreground.groups()) {
            sum += group.prefetch();
        }
        ChannelGroup[] groups = midground.groups();
        for (int i = 0, index = midgroundRota.next();
                i < groups.length;
                i++, index = index + 1 == groups.length ? 0 : index + 1) {
            sum += 3 * i < groups.length ? groups[index].prefetch() : groups[index].prefetchBaselines();
        }
        return sum;
    }

    public void onDelivered(long receipt) {
        int unit = (int) (receipt >>> 32) >>> 2;
        int level = (int) (receipt >>> 32) & 3;
        if (level == Levels.index(Level.BACKGROUND)) {
            pageBaselines[unit] = Baselines.acknowledge(pageBaselines[unit], (int) receipt);
        } else {
            ChannelGroup group = (level == Levels.index(Level.FOREGROUND) ? foreground : midground).groups()[unit];
            group.baselines = Baselines.acknowledge(group.baselines, (int) receipt);
        }
    }

    private int room(PacketWriter out) {
        return budget.available() - out.openBytes();
    }

    /** A level's groups are spread over its period, which keeps packets an even size. */
    private int takeTurns(ChannelTable table, Rota rota, int round) {
        ReplicationSettings settings = shared.mirror().description().settings();
        int groups = table.groups().length;
        long perSecond = (long) groups * settings.of(table.level()).rateHz();
        long taken = round * perSecond / settings.tickHz();
        long due = taken - packedRound * perSecond / settings.tickHz();
        shared.meter().onTurnsDue(table.level(), due, shared.mirror().tick() - packedTick, round - packedRound);
        int turns = (int) Math.min(groups, due);
        return groups == 0 ? 0 : rota.onDue(turns, (int) (taken % groups), groups);
    }

    private int takePageTurns(int round) {
        Pages pages = shared.pages();
        int known = pageBaselines.length;
        if (known < pages.count()) {
            pageBaselines = Arrays.copyOf(pageBaselines, pages.count());
            Arrays.fill(pageBaselines, known, pages.count(), Baselines.NONE);
        }
        shared.meter()
                .onTurnsDue(
                        Level.BACKGROUND,
                        pages.turnsTaken() - pageTurnsSeen,
                        shared.mirror().tick() - packedTick,
                        round - packedRound);
        int turns = (int) Math.min(pages.count(), pages.turnsTaken() - pageTurnsSeen);
        pageTurnsSeen = pages.turnsTaken();
        return pageRota.onDue(turns, pages.frontier(), pages.count());
    }

    /** Returns false when nothing more should go on this tick. */
    private boolean packMostUrgent(PacketWriter out, int round, boolean isForegroundOnly, int loan) {
        float near = foregroundRota.urgency(round) * (shared.mirror().boosted().length > 0 ? PERFORMER_WEIGHT : 1);
        float middle = isForegroundOnly ? 0 : midgroundRota.urgency(round);
        float far = isForegroundOnly ? 0 : pageRota.urgency(round);
        if (near > 0 && near >= middle && near >= far && room(out) > -loan) {
            packGroup(out, foreground, foregroundRota.next(), shared.foreground());
            foregroundRota.advance(round);
            shared.meter().onTurnServed(Level.FOREGROUND);
        } else if (room(out) <= 0) {
            return false;
        } else if (middle > 0 && middle >= far) {
            packGroup(out, midground, midgroundRota.next(), shared.midground());
            midgroundRota.advance(round);
            shared.meter().onTurnServed(Level.MIDGROUND);
        } else if (far > 0 && packPage(out, pageRota.next(), near == 0 && middle == 0)) {
            pageRota.advance(round);
            shared.meter().onTurnServed(Level.BACKGROUND);
        } else {
            return false;
        }
        return true;
    }

    private void packGroup(PacketWriter out, ChannelTable table, int index, GroupEncoder encoder) {
        ChannelGroup group = table.groups()[index];
        int version = group.nextVersion;
        BitWriter bunch = encoder.encode(index, group, codebooks.of(table.level()));
        if (bunch != null) {
            write(out, table.level(), index, version, bunch);
        }
    }

    /** Returns false if the page is to wait for the next tick. */
    private boolean packPage(PacketWriter out, int page, boolean mayWait) {
        long baselines = pageBaselines[page];
        PageVersion version = shared.pages().newest(page);
        if (version.tick <= rosterTick || Baselines.newer(baselines) == version.number) {
            return true;
        }
        int newerBack = Baselines.newerBack(baselines, version.number, PageVersion.HISTORY);
        int olderBack = Baselines.olderBack(baselines, version.number, PageVersion.HISTORY);
        Edition edition = codebooks.of(Level.BACKGROUND);
        BitWriter bunch = shared.pages().encoded(page, newerBack, olderBack, edition);
        if (out.wouldOverflow(bunch.byteLength()) && shouldWait(bunch.byteLength(), mayWait, out)) {
            return false;
        }
        write(out, Level.BACKGROUND, page, version.number, bunch);
        if (shared.meter().onBunch(Level.BACKGROUND, bunch.byteLength())) {
            shared.pages()
                    .describe(
                            page, newerBack, olderBack, edition, shared.meter().breakdown());
        }
        return true;
    }

    /** A datagram costs far more than its bytes, so a little overflow waits for room in the next tick's. */
    private boolean shouldWait(int bytes, boolean isLastLevel, PacketWriter out) {
        return isLastLevel
                && (bytes > room(out)
                        ? bytes < Packets.MAX_BYTES / 2
                        : pageRota.owed() * bytes < Packets.MAX_BYTES && pageRota.owesAtMostLapOver(PATIENCE_DIVISOR));
    }

    private static void write(PacketWriter out, Level level, int unit, int version, BitWriter bunch) {
        long receipt = (long) (unit << 2 | Levels.index(level)) << 32 | version;
        out.writeUnreliable(StateBunches.kind(level), bunch.array(), bunch.byteLength(), receipt);
    }
}
