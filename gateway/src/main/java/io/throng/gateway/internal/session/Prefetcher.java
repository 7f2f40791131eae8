package io.throng.gateway.internal.session;

import io.throng.gateway.internal.view.View;
import io.throng.link.internal.jvm.WorkingSet;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.model.internal.memory.Prefetch;
import java.util.List;

/** Brings a batch of sessions into the cache together, just before they are handled one by one. See {@link WorkingSet}. */
public final class Prefetcher {
    private final WorkingSets memory = new WorkingSets();

    /** For a step that is not sent, in which most clients have no events. */
    public static void forEvents(List<Session> sessions, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            View view = sessions.get(i).view();
            sum += view == null ? 0 : view.prefetchForeground();
        }
        Prefetch.keep(sum);
    }

    public void forSending(List<Session> sessions, int from, int to) {
        for (int i = from; i < to; i++) {
            memory.add(sessions.get(i).linkMemory);
            memory.add(sessions.get(i).viewMemory);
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
    }
}
