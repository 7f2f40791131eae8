package io.throng.gateway.internal.web;

import io.netty.channel.Channel;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Bounds a port's TCP connections. At the bound, a new connection replaces the one that has been idle longest, so that silent
 * connections cannot lock anyone out. Use it only on the port's event loop.
 */
public final class OpenConnections {
    private final Set<Channel> idle = new LinkedHashSet<>();
    private final int max;
    private int open;

    public OpenConnections(int max) {
        this.max = max;
    }

    /** Counts a new connection, which starts as idle. Returns false if it had to be closed, because all the others are in use. */
    public boolean add(Channel channel) {
        open++;
        idle.add(channel);
        var unused = channel.closeFuture().addListener(closed -> {
            open--;
            idle.remove(channel);
        });
        if (open <= max) {
            return true;
        }
        Channel oldest = idle.iterator().next();
        idle.remove(oldest);
        unused = oldest.close();
        return !oldest.equals(channel);
    }

    public void setIdle(Channel channel, boolean isIdle) {
        idle.remove(channel);
        if (isIdle && channel.isOpen()) {
            idle.add(channel);
        }
    }
}
