package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;

/** The client under a bot. A gateway cannot tell one kind from another. */
interface BotClient {
    ClientLink link();

    void onDatagram(byte[] datagram, int length, long nowNs);

    /** Valid once the link has joined. It is negative for a bot that has authority over no actor. */
    long avatarId();

    void endTick(long nowNs);

    /** False while the gateway's pace is known to hold the client back, so that a tick need not touch its link. */
    default boolean maySend(long nowNs) {
        return true;
    }

    void close();
}
