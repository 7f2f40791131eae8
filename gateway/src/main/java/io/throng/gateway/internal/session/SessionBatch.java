package io.throng.gateway.internal.session;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.model.Level;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Serves a run of sessions in stages. Each stage first prefetches its memory for the whole run, so that the cache misses overlap, and
 * then handles the sessions one by one. See {@link WorkingSets}.
 */
public final class SessionBatch {
    /** Enough sessions for their cache misses to overlap, and too few to push the shared encodings out of the cache. */
    public static final int SIZE = 16;

    private final WorkingSets sending = new WorkingSets(Hot.Job.SENDING);
    private final WorkingSets foreground = new WorkingSets(Hot.Job.FRAME);
    private final WorkingSets midground = new WorkingSets(Hot.Job.FRAME);
    private final List<Session> all;
    private final List<Session> concerned = new ArrayList<>();

    /** The seat of each session in {@link #all}. A separate list lets a batch find a seat without fetching the session. */
    private final IntArrayList seats;

    SessionBatch(List<Session> all, IntArrayList seats) {
        this.all = all;
        this.seats = seats;
    }

    void onAdmitted(Session session) {
        View view = requireNonNull(session.view());
        sending.put(session.seat, session);
        foreground.put(session.seat, view.frameState(Level.FOREGROUND));
        midground.put(session.seat, view.frameState(Level.MIDGROUND));
    }

    void remove(Session session) {
        sending.remove(session.seat);
        foreground.remove(session.seat);
        midground.remove(session.seat);
    }

    /** Gives each session the events of a tick that has no send pass. */
    public void giveTickEvents(int from, int to) {
        read(foreground, from, to);
        giveToConcerned(from, to);
    }

    /**
     * Gives each session the tick's events, if there is a new tick, and then has the session send.
     *
     * @param ticked the mirror that has applied the tick, or null if there is no new tick
     */
    public void send(int from, int to, @Nullable Mirror ticked, int tick, int pace, long nowNs) {
        read(sending, from, to);
        if (ticked != null) {
            read(foreground, from, to);
            if (ticked.frames(Level.MIDGROUND).isFresh()) {
                read(midground, from, to);
            }
        }
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += all.get(i).prefetch();
        }
        Prefetch.keep(sum);
        if (ticked != null) {
            giveToConcerned(from, to);
        }
        for (int i = from; i < to; i++) {
            all.get(i).send(tick, pace, nowNs);
        }
    }

    private void read(WorkingSets sets, int from, int to) {
        for (int i = from; i < to; i++) {
            sets.add(seats.getInt(i));
        }
        sets.read();
    }

    private void giveToConcerned(int from, int to) {
        for (int i = from; i < to; i++) {
            View view = all.get(i).view();
            if (view != null && view.isConcerned()) {
                concerned.add(all.get(i));
            }
        }
        long sum = 0;
        for (int i = 0; i < concerned.size(); i++) {
            sum += requireNonNull(concerned.get(i).view()).prefetchEvents();
        }
        Prefetch.keep(sum);
        for (int i = 0; i < concerned.size(); i++) {
            concerned.get(i).onTickEvents();
        }
        concerned.clear();
    }
}
