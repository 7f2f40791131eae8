package io.throng.gateway.internal.session;

import io.throng.link.internal.jvm.Seats;
import io.throng.link.internal.jvm.WorkingSets;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A gateway's sessions by seat, with indexes by id, connection and token. The indexes hold seats and not sessions, so that the garbage
 * collector meets the sessions in seat order, and moves them side by side. See {@link WorkingSets}.
 */
final class SessionTable {
    private static final int NO_SEAT = -1;

    private final Seats seats = new Seats();
    private final Int2IntHashMap byConnection = new Int2IntHashMap(NO_SEAT);
    private final Long2LongHashMap byToken = new Long2LongHashMap(NO_SEAT);
    private @Nullable Session[] bySeat = {};

    /** Seats by the low bits of their sessions' ids. No two ids are given the same low bits, so a datagram's session is found with one read. */
    private int[] byId = {NO_SEAT, NO_SEAT};

    private int count;

    /** A random id that is not 0, for the next session to be added. At least half of all ids are free. */
    int newId(RandomGenerator random) {
        int id = 0;
        while (id == 0 || likelySeatOf(id) != NO_SEAT) {
            id = random.nextInt();
        }
        return id;
    }

    int takeSeat() {
        return seats.take();
    }

    void add(Session session) {
        bySeat = session.seat < bySeat.length ? bySeat : Arrays.copyOf(bySeat, 2 * (session.seat + 1));
        bySeat[session.seat] = session;
        setSeat(session.id(), session.seat);
        if (2 * ++count > byId.length) {
            growIds();
        }
        byToken.put(session.ticket.tokenId(), session.seat);
    }

    void onAdmitted(Session session) {
        byConnection.put(session.connectionId(), session.seat);
    }

    /** Removes a session. If a later session has taken over its connection or its token, that entry stays. */
    void remove(Session session) {
        setSeat(session.id(), NO_SEAT);
        count--;
        byConnection.remove(session.connectionId(), session.seat);
        byToken.remove(session.ticket.tokenId(), session.seat);
        bySeat[session.seat] = null;
        seats.free(session.seat);
    }

    /** The seat of the only session that may have this id, or a negative number. */
    int likelySeatOf(int id) {
        return byId[id & (byId.length - 1)];
    }

    @Nullable
    Session withId(int id) {
        Session session = at(likelySeatOf(id));
        return session != null && session.id() == id ? session : null;
    }

    @Nullable
    Session withConnection(int connectionId) {
        return at(byConnection.get(connectionId));
    }

    @Nullable
    Session withToken(long tokenId) {
        return at((int) byToken.get(tokenId));
    }

    private void setSeat(int id, int seat) {
        byId[id & (byId.length - 1)] = seat;
    }

    /** Doubles the index. No ids can collide, because ids that differ in their low bits still differ with one more bit. */
    private void growIds() {
        byId = new int[2 * byId.length];
        Arrays.fill(byId, NO_SEAT);
        for (Session session : bySeat) {
            if (session != null) {
                setSeat(session.id(), session.seat);
            }
        }
    }

    private @Nullable Session at(int seat) {
        return seat == NO_SEAT ? null : bySeat[seat];
    }
}
