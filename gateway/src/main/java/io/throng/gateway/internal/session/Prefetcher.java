package io.throng.gateway.internal.session;

import java.util.List;
import io.throng.model.internal.memory.Prefetch;
import io.throng.link.internal.jvm.WorkingSet;
/** Brings a batch of sessions into the cache together, just before they are handled one by one. See {@link WorkingSet}. */
public final class Prefetcher {
    private Prefetcher() {}

    /** For a step that is not sent. */
    public static void forEvents(List<Session> sessions, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).viewMemory.readList();
        }
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).viewMemory.read();
        }
        Prefetch.keep(sum);
    }

    public static void forSending(List<Session> sessions, int from, int to) {
        forEvents(sessions, from, to);
        forReceiving(sessions, from, to);
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).prefetch();
        }
        Prefetch.keep(sum);
    }

    static void forReceiving(List<Session> sessions, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).linkMemory.readList();
        }
        for (int i = from; i < to; i++) {
            sum += sessions.get(i).linkMemory.read();
        }
        Prefetch.keep(sum);
    }
}
