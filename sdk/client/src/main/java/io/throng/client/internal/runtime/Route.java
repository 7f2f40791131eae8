package io.throng.client.internal.runtime;

import io.throng.client.internal.link.ClientLink;

/** A link to one world, with the transport that carries it. */
record Route(ClientLink link, Transport transport) {
    /** Bounds one poll, however fast datagrams come. */
    private static final int MAX_DATAGRAMS_PER_POLL = 4096;

    /** Gives the link what has arrived. {@code datagram} is scratch space. */
    void receive(byte[] datagram, long nowNs) {
        for (int i = 0; i < MAX_DATAGRAMS_PER_POLL && link.isOpen(); i++) {
            int length = transport.receive(datagram);
            if (length < 0) {
                break;
            }
            link.onDatagram(datagram, length, nowNs);
            if (link.isBehindOnAcks()) {
                link.flush(nowNs);
            }
        }
    }
}
