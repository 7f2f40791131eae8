package io.throng.loadtest.internal.bots;

import io.throng.client.internal.link.ClientLink;
import io.throng.loadtest.internal.scenario.Motion;

/** The client under a bot. A gateway cannot tell one kind from the other. */
interface Puppet {
    ClientLink link();

    void onDatagram(byte[] datagram, int length, long nowNs);

    /** Valid once the link has joined, as are the actions below. */
    long avatarId();

    void move(Motion motion);

    void ping(int number);

    void emote();

    void chat(String line);

    void fire(float yaw, long targetId);

    void endTick(long nowNs);

    void close();
}
