package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;

/**
 * A token bucket of bytes on the wire toward one client, filled at the rate of its plan. The last write of a pass may leave it in
 * debt.
 */
public final class Budget {
    /** What the open packet will take on the wire beyond its own bytes, with the header of one more bunch. */
    private static final int SLACK_BYTES = SendPlan.DATAGRAM_BYTES - Packets.MAX_BYTES + 5;

    private static final long BURST_NS = 100_000_000;
    private static final long MAX_PASS_NS = 250_000_000;

    // A frame may be sent despite a debt of up to this size, so that one large page does not make the nearer levels
    // skip a frame. A debt is a queue on the path, though, and a longer queue would lose the frame anyway.
    private static final int MAX_DEBT_BYTES = 2 * SendPlan.DATAGRAM_BYTES;
    private static final double MAX_DEBT_SECONDS = 0.11;

    /** The next foreground frames wait behind a debt, so the midground may run up only this much. */
    private static final double MAX_MIDGROUND_DEBT_SECONDS = 0.03;

    /** On a narrow path, frames and events can keep the budget in debt. The background then still gets this share of the bytes. */
    private static final double BACKGROUND_SHARE = 0.15;

    /** The background may use its share once this many bytes are due. It saves up at most twice as many. */
    private static final int BACKGROUND_BYTES = 100;

    private final long tickNs;
    private boolean isPathNarrow;
    private int bytesPerSecond;
    private double bytes;
    private double backgroundBytes;
    /** What is left of this pass's limit. Each datagram counts as a full one, since it costs the gateway about as much time. */
    private int passBytes;

    private long refilledNs;

    public Budget(ReplicationSettings settings, long nowNs) {
        tickNs = settings.tickNs();
        refilledNs = nowNs - tickNs;
    }

    /** Starts a pass, and returns the seconds since the last. */
    double refill(SendPlan plan, long nowNs) {
        passBytes = plan.passBytes() - SLACK_BYTES;
        bytesPerSecond = plan.bytesPerSecond();
        isPathNarrow = plan.isPathNarrow();
        double rate = plan.bytesPerSecond() / 1e9;
        long sinceNs = nowNs - refilledNs;
        // A narrow path would only queue a saved-up burst. But a late pass must be allowed all that the path could
        // carry since the last pass. Otherwise less would arrive than the limit allows, and the congestion controller
        // would lower the limit.
        long burstNs = Math.max(
                plan.isPathNarrow() ? tickNs * 3 / 2 : Math.max(BURST_NS, 2 * tickNs), Math.min(MAX_PASS_NS, sinceNs));
        bytes = Math.min(bytes + rate * sinceNs, rate * burstNs);
        backgroundBytes =
                isPathNarrow ? Math.min(2 * BACKGROUND_BYTES, backgroundBytes + rate * sinceNs * BACKGROUND_SHARE) : 0;
        refilledNs = nowNs;
        return sinceNs / 1e9;
    }

    public void spend(int wireBytes) {
        bytes -= wireBytes;
        passBytes -= SendPlan.DATAGRAM_BYTES;
    }

    public boolean isInDebt() {
        return bytes < 0;
    }

    /** What this pass may still send. */
    int available() {
        return Math.min(passBytes, (int) bytes);
    }

    /** {@link #available}, less the packet that is open. */
    int room(PacketWriter out) {
        return available() - out.openBytes();
    }

    /** What the background and its codebook may send now, although the budget is in debt. */
    int dueToBackground() {
        return backgroundBytes >= BACKGROUND_BYTES ? (int) backgroundBytes : 0;
    }

    /** The room for a part of a codebook or a keyframe. */
    int roomForBackground(PacketWriter out) {
        return Math.max(room(out), dueToBackground());
    }

    /** Charges bytes of the background or its codebook to the background's share. */
    void onBackground(int written) {
        backgroundBytes = Math.max(-SendPlan.DATAGRAM_BYTES, backgroundBytes - written);
    }

    /** Whether a block of the foreground or the midground may be written. */
    boolean allowsFrame(PacketWriter out, Level level) {
        double seconds = level == Level.FOREGROUND ? MAX_DEBT_SECONDS : MAX_MIDGROUND_DEBT_SECONDS;
        return tokens(out) > -bytesPerSecond * seconds && room(out) > -MAX_DEBT_BYTES;
    }

    /** Whether {@code moreBytes} would need another datagram that the limit for this pass does not allow. */
    boolean wouldPassLimit(PacketWriter out, int moreBytes) {
        return out.wouldOverflow(moreBytes) && passBytes < SendPlan.DATAGRAM_BYTES + moreBytes;
    }

    boolean isPathNarrow() {
        return isPathNarrow;
    }

    /** The bytes left in the bucket after the open packet, ignoring the pass's own limit. */
    int tokens(PacketWriter out) {
        return (int) bytes - out.openBytes();
    }
}
