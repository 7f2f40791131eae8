package io.throng.gateway.internal.plan;

import io.throng.gateway.internal.encoding.Page;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import java.util.List;

/**
 * What one client is sent, given its budget, its path and the gateway's load. {@link #revise} is the only place that decides what to
 * reduce. Ranking and packing obey the plan.
 *
 * @param bytesPerSecond the limit on all bytes on the wire
 * @param passBytes the limit for one send pass, which keeps an overloaded gateway's passes from growing as they slow
 * @param foregroundBytesPerSecond the foreground skips frames beyond this rate
 * @param midgroundBytesPerSecond the midground skips frames beyond this rate
 * @param isForegroundSmall whether the foreground gives up places, so that performers (boosted actors) keep their rate
 * @param isPathNarrow whether the congestion controller allows less than the budget
 */
public record SendPlan(
        Fidelity fidelity,
        int bytesPerSecond,
        int passBytes,
        int foregroundBytesPerSecond,
        int midgroundBytesPerSecond,
        boolean isForegroundSmall,
        boolean isPathNarrow) {

    /** The budget is this many times as large while a client joins or is sent a transfer. */
    public static final int BOOST = 4;

    /** A full datagram on the wire. */
    public static final int DATAGRAM_BYTES = Packets.MAX_BYTES + Seal.GATEWAY_OVERHEAD_BYTES + Datagrams.IP_UDP_BYTES;

    /** The plan of a client that has had no send pass yet. */
    public static final SendPlan NONE = new SendPlan(Fidelity.FULL, 0, 0, 0, 0, false, false);

    private static final int HEADER_BYTES = DATAGRAM_BYTES - Packets.MAX_BYTES + Packets.HEADER_BYTES;
    private static final int MAX_DATAGRAMS = 256;

    /** Whole pages fill about this much of a datagram. */
    private static final double PACKED_SHARE = 0.9;

    /** {@link #PACKED_SHARE}, less room for the headers and for the margin that {@link #STEP_UP_SHARE} demands. */
    private static final double SLOW_PACKED_SHARE = 0.8;

    /**
     * Extra datagrams in each late pass for a joiner. Spreading a join out saves no work, and a slow join holds memory and falls
     * behind on pages.
     */
    private static final int JOINING_DATAGRAMS = 24;

    /** A better fidelity than the present one has to fit in this share of the room, so that the plan does not flap. */
    private static final double STEP_UP_SHARE = 0.93;

    // The background and the midground always keep these shares of the room, so that neither starves.
    private static final double LEAST_BACKGROUND_SHARE = 0.25;
    private static final double LEAST_MIDGROUND_SHARE = 0.06;

    private static final List<Fidelity> STEPS = List.of(Fidelity.values());

    /**
     * Returns the next plan, which is this same object if nothing has changed.
     *
     * @param pathBytesPerSecond what the congestion controller allows
     * @param pace the time between the gateway's send passes, in eighths of a tick
     */
    public SendPlan revise(ReplicationSettings settings, int pathBytesPerSecond, int pace, Demand demand) {
        double shareOfRate = (double) Packets.FULL_PACE / pace;
        double passesPerSecond = settings.tickHz() * shareOfRate;
        int budget = settings.budgetKbps() * (1000 / 8);
        int allowed = demand.isBoosted ? BOOST * budget : budget;
        int datagrams = pace == Packets.FULL_PACE ? MAX_DATAGRAMS : datagramsWhenSlow(settings, shareOfRate, demand);
        int rate = Math.min(allowed, pathBytesPerSecond);

        // The boost is for the roster or the transfer, and never raises the state's fidelity.
        double forState = Math.min(Math.min(budget, rate), datagrams * PACKED_SHARE * DATAGRAM_BYTES * passesPerSecond);
        double headers = Math.min(forState / 2, HEADER_BYTES * Math.max(passesPerSecond, forState / DATAGRAM_BYTES));
        double room =
                forState - headers - Math.min(Math.max(0, demand.events - (rate - forState)), (forState - headers) / 2);
        double near = demand.foreground * shareOfRate;
        double middle = demand.midground * shareOfRate;
        // A client that has stopped acknowledging may be back at any moment, so its levels are left as they are.
        boolean isStalled = pathBytesPerSecond == Congestion.TRICKLE;
        double margin = room * (1 - STEP_UP_SHARE);
        Fidelity chosen = isStalled ? fidelity : choose(room - near, margin, middle, demand);
        double far = Math.min(demand.background.applyAsInt(chosen.backgroundStride), room * LEAST_BACKGROUND_SHARE);
        double leastMiddle = room * LEAST_MIDGROUND_SHARE;
        int nearLimit = rounded(room - far - Math.min(leastMiddle, middle * chosen.midgroundShare()));
        int middleLimit = rounded(Math.max(leastMiddle, room - far - near));
        boolean isSmall = isStalled
                ? isForegroundSmall
                : demand.hasPerformers && near > nearLimit * (isForegroundSmall ? STEP_UP_SHARE : 1);
        int passLimit = datagrams * DATAGRAM_BYTES;
        boolean isSame = chosen == fidelity
                && rate == bytesPerSecond
                && passLimit == passBytes
                && nearLimit == foregroundBytesPerSecond
                && middleLimit == midgroundBytesPerSecond
                && isSmall == isForegroundSmall
                && (rate < allowed) == isPathNarrow;
        return isSame ? this : new SendPlan(chosen, rate, passLimit, nearLimit, middleLimit, isSmall, rate < allowed);
    }

    /**
     * Whether there is room to open hundreds of channels at once. Without room, the openings would delay the client's calls and
     * frames.
     */
    public boolean hasRoomToSpare() {
        return fidelity == Fidelity.FULL && !isPathNarrow;
    }

    /** Whether both plans give the levels the same places, so that ranking need not change. */
    public boolean hasSamePlacesAs(SendPlan other) {
        return fidelity == other.fidelity
                && isForegroundSmall == other.isForegroundSmall
                && isPathNarrow == other.isPathNarrow;
    }

    /** The best fidelity whose midground and background fit. */
    private Fidelity choose(double room, double margin, double midground, Demand demand) {
        for (int i = 0; i < STEPS.size(); i++) {
            Fidelity step = STEPS.get(i);
            double cost = midground * step.midgroundShare() + demand.background.applyAsInt(step.backgroundStride);
            if (cost <= (step.compareTo(fidelity) < 0 ? room - margin : room)) {
                return step;
            }
        }
        return Fidelity.LEAST;
    }

    /**
     * The limit on a client's datagrams in a late pass: one more than a punctual pass needs, or a few more if the slowed background
     * needs them. Without a limit, a longer pass would have more to send, and the next pass would be longer still.
     */
    private static int datagramsWhenSlow(ReplicationSettings settings, double shareOfRate, Demand demand) {
        double near = demand.foreground + demand.midground;
        double punctual = (near + demand.background.applyAsInt(1)) / settings.tickHz() / Packets.MAX_BYTES;
        double slow = (near + (demand.events + demand.background.applyAsInt(Page.SLOW_HOP)) / shareOfRate)
                / settings.tickHz()
                / (SLOW_PACKED_SHARE * Packets.MAX_BYTES);
        int datagrams = 1 + (int) Math.max(1 + punctual, Math.min(slow, 2 + 1.5 * punctual));
        return Math.min(MAX_DATAGRAMS, datagrams + (demand.isJoining ? JOINING_DATAGRAMS : 0));
    }

    /** Rounds down to five significant bits, so that a demand which wavers seldom makes a new plan. */
    private static int rounded(double bytes) {
        int whole = (int) Math.ceil(bytes);
        return whole & -Math.max(1, Integer.highestOneBit(whole) >> 4);
    }
}
