package io.throng.gateway.internal.session;

import io.throng.link.internal.jvm.Seats;
import java.util.Arrays;
import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A gateway's sessions by seat, and the ways to find one. The maps hold seats and not sessions, so that the collector meets the
 * sessions in the order of their seats. See {@link WorkingSets}.
 */
final class SessionTable {
    private static final int NO_SEAT = -1;

    private final Seats seats = new Seats();
    private final Int2IntHashMap byId = new Int2IntHashMap(NO_SEAT);
    private final Int2IntHashMap byConnection = new Int2IntHashMap(NO_SEAT);
    private final Long2LongHashMap byToken = new Long2LongHashMap(NO_SEAT);
    private @Nullable Session[] bySeat = {};

    int takeSeat() {
        return seats.take();
    }

    void add(Session session) {
        bySeat = session.seat < bySeat.length ? bySeat : Arrays.copyOf(bySeat, 2 * (session.seat + 1));
        bySeat[session.seat] = session;
        byId.put(session.id(), session.seat);
        byToken.put(session.ticket.tokenId(), session.seat);
    }

    void onAdmitted(Session session) {
        byConnection.put(session.connectionId(), session.seat);
    }

    /** A later session may already have taken over its connection or its token. */
    void remove(Session session) {
        byId.remove(session.id());
        byConnection.remove(session.connectionId(), session.seat);
        byToken.remove(session.ticket.tokenId(), session.seat);
        bySeat[session.seat] = null;
        seats.free(session.seat);
    }

    /** It is negative if there is no such session. */
    int seatOf(int id) {
        return byId.get(id);
    }

    @Nullable
    Session withId(int id) {
        return at(seatOf(id));
    }

    @Nullable
    Session withConnection(int connectionId) {
        return at(byConnection.get(connectionId));
    }

    @Nullable
    Session withToken(long tokenId) {
        return at((int) byToken.get(tokenId));
    }

    private @Nullable Session at(int seat) {
        return seat == NO_SEAT ? null : bySeat[seat];
    }
}
