package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.protocol.internal.packet.PacketWriter;

/** A light bot that joins, and then misbehaves until it is disconnected or told to stop. Its traffic is not measured. */
final class Rogue implements BotReactor.Handler {
    private static final int FLOOD_PER_SECOND = 1000;
    /** A deaf bot cannot hear that the gateway has disconnected it, so it rejoins after about as long as that takes. */
    private static final long DEAF_NS = 17_000_000_000L;

    private final Rogues kind;
    private final BotReactor.Port port;
    private final LightClient client;
    private final Motion motion;
    private final int tickHz;
    private long joinedNs;
    private int owed;
    private boolean isGone;

    Rogue(Rogues kind, BotReactor.Port port, LightClient client, Motion motion, int tickHz) {
        this.kind = kind;
        this.port = port;
        this.client = client;
        this.motion = motion;
        this.tickHz = tickHz;
    }

    boolean isGone() {
        return isGone;
    }

    @Override
    public void onDatagram(byte[] datagram, int length, long nowNs) {
        if (kind == Rogues.DEAF && client.link().isJoined()) {
            client.link().onHeard(nowNs);
        } else {
            client.onDatagram(datagram, length, nowNs);
            joinedNs = nowNs;
        }
    }

    @Override
    public boolean onTick(long dueNs, long nowNs) {
        ClientLink link = client.link();
        if (!link.isOpen() || (kind == Rogues.DEAF && link.isJoined() && nowNs - joinedNs > DEAF_NS)) {
            close();
            return false;
        }
        if (link.isJoined()) {
            motion.advance(1.0 / tickHz);
            client.move(motion);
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
        client.endTick(nowNs);
    }

    void close() {
        if (!isGone) {
            isGone = true;
            client.close();
            port.close();
        }
    }
}
