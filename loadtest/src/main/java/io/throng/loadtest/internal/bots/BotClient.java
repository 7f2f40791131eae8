package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;
import io.throng.loadtest.internal.audit.CallBook;

/** The network client that a bot plays through. A gateway cannot tell the implementations apart. */
interface BotClient {
    ClientLink link();

    void onDatagram(byte[] datagram, int length, long nowNs);

    /** Valid once the link has joined. It is negative for a bot that has authority over no actor. */
    long avatarId();

    void endTick(long nowNs);

    /** False while the gateway's pace forbids sending. A tick can then skip the link, and its cache misses. */
    default boolean maySend(long nowNs) {
        return true;
    }

    /** From now on, the game's own timers and tick hooks do not run on this client. */
    default void rest() {}

    CallBook calls();

    void close();
}
