package io.throng.loadtest.internal.bots;

import io.throng.arena.Player;
import java.util.ArrayDeque;

/**
 * Times one arena bot's pings. It also counts the bot's lost and repeated calls, for a run whose engine cannot be asked for its own
 * count: pings are numbered, and each answer says how many emotes the server has run.
 */
final class CallLedger {
    private record Ping(int number, int emotesBefore, long dueNs) {}

    private final Meter meter;
    private final ArrayDeque<Ping> unanswered = new ArrayDeque<>();
    private int pings;
    private int emotes;
    /** The error in the server's count of emotes that has already been reported, so that it is not counted again. */
    private int emoteError;

    CallLedger(Meter meter) {
        this.meter = meter;
    }

    int nextPing(long dueNs) {
        meter.rpcsSent++;
        unanswered.add(new Ping(++pings, emotes, dueNs));
        return pings;
    }

    void onEmote() {
        meter.rpcsSent++;
        emotes++;
    }

    void onPong(Player.Pong pong, long nowNs) {
        while (!unanswered.isEmpty() && unanswered.element().number < pong.ping()) {
            unanswered.remove();
            meter.rpcsLost++;
        }
        if (unanswered.isEmpty() || unanswered.element().number != pong.ping()) {
            meter.rpcsDuplicated++;
            return;
        }
        Ping ping = unanswered.remove();
        meter.record(meter.rpcUs, ping.dueNs, nowNs);
        int excess = pong.emotes() - ping.emotesBefore - emoteError;
        emoteError += excess;
        meter.rpcsDuplicated += Math.max(0, excess);
        meter.rpcsLost += Math.max(0, -excess);
    }

    boolean isSettled() {
        return unanswered.isEmpty();
    }

    /** Counts every unanswered ping as lost. */
    void close() {
        meter.rpcsLost += unanswered.size();
        unanswered.clear();
    }
}
