package io.throng.gateway.internal.session;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.SharedScene;
import io.throng.gateway.internal.view.View;
import io.throng.protocol.internal.seal.TokenKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A gateway's clients, who are shared among its {@link Sender senders}. Use it only while no sender is running. */
public final class Sessions {
    private static final long BETWEEN_MOVES_NS = 2_000_000;
    private static final long SORT_NS = 3_000_000_000L;

    private final List<Sender> senders = new ArrayList<>();
    private final SessionTable table;
    private final Admission admission;
    private final Handshakes handshakes;
    private long lastSortNs;

    /** @param random must be safe for several threads if the senders will run at once */
    public Sessions(
            Supplier<TokenKey> key,
            int maxClients,
            RandomGenerator random,
            List<Sender.Io> io,
            Uplink uplink,
            Counters counters,
            long nowNs) {
        table = new SessionTable(io.size());
        admission = new Admission(maxClients, counters);
        for (Sender.Io each : io) {
            var own = new Counters();
            var context = new SessionContext(
                    senders.size(), each.sink(), each.cipher(), uplink.newBatch(own), own, random, admission);
            senders.add(new Sender(context, table, io.size(), nowNs));
        }
        handshakes = new Handshakes(key, senders, table, admission, random, counters);
        lastSortNs = nowNs;
    }

    /** Do not change the list. */
    public List<Sender> senders() {
        return senders;
    }

    /** Adds what the senders have counted. */
    public void addCountsTo(Counters total) {
        senders.forEach(sender -> total.addAll(sender.context.counters));
    }

    /** Handles all that waits at the senders, the handshakes included. */
    public void poll(long nowNs) {
        for (int i = 0; i < senders.size(); i++) {
            handshakes.answerAll(senders.get(i), nowNs);
            senders.get(i).poll(nowNs);
        }
    }

    /** See {@link Handshakes#onStream}. */
    public @Nullable Session onStream(ClientTransport transport, String token, long nowNs, long epochSecond) {
        return handshakes.onStream(transport, token, nowNs, epochSecond);
    }

    /** Turns newcomers away, and asks the clients to move: 500 a second, so that the other gateways are not rushed. */
    public void drain(long nowNs) {
        if (!handshakes.isDraining) {
            handshakes.isDraining = true;
            List<Session> all = all();
            for (int i = 0; i < all.size(); i++) {
                all.get(i).drainFrom(nowNs + i * BETWEEN_MOVES_NS);
            }
        }
    }

    public Admission admission() {
        return admission;
    }

    public boolean isDraining() {
        return handshakes.isDraining;
    }

    /** While the gateway has no engine, every client is asked to move at once. */
    public void setHasEngine(boolean hasEngine) {
        handshakes.lacksEngine = !hasEngine;
        for (int i = 0; i < senders.size(); i++) {
            senders.get(i).context.lacksEngine = !hasEngine;
        }
    }

    /** Sets the time on which silences are measured. See {@link AwakeClock}. */
    public void setAwakeTime(long awakeNs) {
        for (int i = 0; i < senders.size(); i++) {
            senders.get(i).context.awakeNs = awakeNs;
        }
    }

    /** Sets the world that clients are admitted to from now on. */
    public void setScene(@Nullable SharedScene scene) {
        senders.forEach(sender -> sender.setScene(scene));
    }

    /** Sends the datagrams that have gathered. */
    public void flush() {
        for (int i = 0; i < senders.size(); i++) {
            senders.get(i).context.flush();
        }
    }

    public int openCount() {
        int count = 0;
        for (Sender sender : senders) {
            for (Session session : sender.all) {
                count += session.isClosed() ? 0 : 1;
            }
        }
        return count;
    }

    /** A new list of the sessions, with those that have closed since the last pass began. */
    public List<Session> all() {
        return senders.stream().flatMap(sender -> sender.all.stream()).toList();
    }

    public @Nullable Session find(int sessionId) {
        return ifOpen(table.withId(sessionId));
    }

    public @Nullable View viewOf(int connectionId) {
        Session session = table.withConnection(connectionId);
        return session == null ? null : session.view();
    }

    public void forEachView(Consumer<View> action) {
        all().stream().map(Session::view).filter(Objects::nonNull).forEach(action);
    }

    public void admit(Session session, int connectionId, long nowNs) {
        senders.get(session.context.sender).admit(session, connectionId, nowNs);
    }

    /** Tells the engine that a session which it has admitted is gone. */
    public void disown(int sessionId) {
        senders.get(0).context.uplink.disconnect(sessionId);
    }

    /** Returns how many sessions the pass has to serve. */
    public int startPass(Pass pass, long nowNs) {
        boolean sorts = nowNs - lastSortNs >= SORT_NS;
        lastSortNs = sorts ? nowNs : lastSortNs;
        int sessions = 0;
        for (Sender sender : senders) {
            sessions += sender.startPass(pass, sorts);
        }
        return sessions;
    }

    /** The first sender that has not finished the present pass, or null. */
    public @Nullable Sender unfinished() {
        for (int i = 0; i < senders.size(); i++) {
            if (senders.get(i).hasUnserved()) {
                return senders.get(i);
            }
        }
        return null;
    }

    /** See {@link Sender#giveTickEvents}. */
    public void giveTickEvents() {
        senders.forEach(Sender::giveTickEvents);
    }

    static @Nullable Session ifOpen(@Nullable Session session) {
        return session == null || session.isClosed() ? null : session;
    }
}
