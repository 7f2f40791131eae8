package io.throng.gateway.internal.session;

import static java.util.Objects.requireNonNull;

import io.throng.gateway.internal.view.View;
import io.throng.link.internal.jvm.WorkingSet;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.model.internal.memory.Prefetch;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves a run of sessions in stages. Each stage's memory is fetched for all of them together, just before they are handled one by
 * one. See {@link WorkingSet}.
 */
public final class SessionBatch {
    /** Enough for their cache misses to overlap, and few enough not to push the shared encodings out of the cache. */
    public static final int SIZE = 16;

    private final WorkingSets memory = new WorkingSets();
    private final List<Session> concerned = new ArrayList<>();

    /** Gives each session a step that is not being sent. */
    public void giveStep(List<Session> sessions, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            View view = sessions.get(i).view();
            sum += view == null ? 0 : view.prefetchForeground();
        }
        Prefetch.keep(sum);
        giveEvents(sessions, from, to);
    }

    /** Gives each session the step, if there is one, and then has it send. */
    public void send(List<Session> sessions, int from, int to, boolean hasStep, int tick, int pace, long nowNs) {
        for (int i = from; i < to; i++) {
            memory.add(sessions.get(i).sending);
        }
        memory.read();
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).prefetch();
        }
        for (int i = from; i < to; i++) {
            View view = sessions.get(i).view();
            sum += view == null ? 0 : view.prefetchNewcomers();
        }
        Prefetch.keep(sum);
        if (hasStep) {
            giveEvents(sessions, from, to);
        }
        for (int i = from; i < to; i++) {
            sessions.get(i).send(tick, pace, nowNs);
        }
    }

    private void giveEvents(List<Session> sessions, int from, int to) {
        for (int i = from; i < to; i++) {
            View view = sessions.get(i).view();
            if (view != null && view.isConcerned()) {
                concerned.add(sessions.get(i));
                memory.add(sessions.get(i).events);
            }
        }
        memory.read();
        long sum = 0;
        for (int i = 0; i < concerned.size(); i++) {
            sum += requireNonNull(concerned.get(i).view()).prefetchEvents();
        }
        Prefetch.keep(sum);
        for (int i = 0; i < concerned.size(); i++) {
            concerned.get(i).onStep();
        }
        concerned.clear();
    }
}
