package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;

/** The client under a bot. A gateway cannot tell one kind from another. */
interface BotClient {
    ClientLink link();

    void onDatagram(byte[] datagram, int length, long nowNs);

    /** Valid once the link has joined. It is negative for a bot that has authority over no actor. */
    long avatarId();

    void endTick(long nowNs);

    void close();
}
