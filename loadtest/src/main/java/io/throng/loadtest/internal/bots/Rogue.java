package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.protocol.internal.packet.PacketWriter;

/** A light bot that joins, and then misbehaves until it is ended or told to stop. Nothing of it is measured. */
final class Rogue implements Switchboard.Caller {
    private static final int FLOOD_PER_SECOND = 1000;
    /** A deaf one cannot hear that it has been ended, so it comes back after about as long as that takes. */
    private static final long DEAF_NS = 17_000_000_000L;

    private final Rogues kind;
    private final Switchboard.Line line;
    private final LightPuppet puppet;
    private final Motion motion;
    private final int tickHz;
    private long joinedNs;
    private int owed;
    private boolean isGone;

    Rogue(Rogues kind, Switchboard.Line line, LightPuppet puppet, Motion motion, int tickHz) {
        this.kind = kind;
        this.line = line;
        this.puppet = puppet;
        this.motion = motion;
        this.tickHz = tickHz;
    }

    boolean isGone() {
        return isGone;
    }

    @Override
    public void onDatagram(byte[] datagram, int length, long nowNs) {
        if (kind == Rogues.DEAF && puppet.link().isJoined()) {
            puppet.link().onHeard(nowNs);
        } else {
            puppet.onDatagram(datagram, length, nowNs);
            joinedNs = nowNs;
        }
    }

    @Override
    public boolean onTick(long dueNs, long nowNs) {
        ClientLink link = puppet.link();
        if (!link.isOpen() || (kind == Rogues.DEAF && link.isJoined() && nowNs - joinedNs > DEAF_NS)) {
            close();
            return false;
        }
        if (link.isJoined()) {
            motion.advance(1.0 / tickHz);
            puppet.move(motion);
            for (owed += kind == Rogues.FLOOD ? FLOOD_PER_SECOND : 0; owed >= tickHz; owed -= tickHz) {
                PacketWriter out = link.packets().begin(link.newestTick(), nowNs);
                out.open();
                out.flush();
            }
        }
        return true;
    }

    @Override
    public void afterTicks(long nowNs) {
        puppet.endTick(nowNs);
    }

    void close() {
        if (!isGone) {
            isGone = true;
            puppet.close();
            line.hangUp();
        }
    }
}
