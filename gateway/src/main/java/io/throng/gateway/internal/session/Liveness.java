package io.throng.gateway.internal.session;

import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.limits.Timeouts;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.packet.ReliableSender;
import org.jspecify.annotations.Nullable;

/** Decides whether a session's client is still there, and still taking its events. Times are on the gateway's awake clock. */
final class Liveness {
    private static final long STALL_GRACE_NS = 5_000_000_000L;

    /** A WebSocket's client that has been silent for this long is taken to be in a frozen tab, or to have lost its socket. */
    private static final long AWAY_NS = 1_000_000_000L;

    private static final long ABANDONED_NS = 2_000_000_000L;

    /** Why a session has to end. */
    record Failure(Counter counter, DisconnectReason reason, String detail) {}

    private static final Failure SILENT = new Failure(
            GatewayCounter.SESSIONS_TIMED_OUT,
            DisconnectReason.TIMED_OUT,
            "the gateway heard nothing from this client");
    private static final Failure BUSY_TOO_LONG = new Failure(
            GatewayCounter.SESSIONS_TIMED_OUT,
            DisconnectReason.TIMED_OUT,
            "this client's game did not poll for " + Timeouts.BUSY_CLIENT_NS / 60_000_000_000L + " minutes");
    private static final Failure STALLED = new Failure(
            GatewayCounter.SESSIONS_STALLED,
            DisconnectReason.OVERFLOW,
            "this client went on sending, but stopped taking its events");

    private long silenceLimitNs;
    private long heardNs;
    private long busySinceNs;

    /** Whether the client's game has stopped polling, so that only its keep-alives come. */
    private boolean isBusy;

    // The offset up to which the client has acknowledged its events, and when that last grew or no events were waiting.
    private long taken;
    private long takenNs;

    Liveness(long silenceLimitNs, long awakeNs) {
        this.silenceLimitNs = silenceLimitNs;
        heardNs = awakeNs;
        takenNs = awakeNs;
    }

    void onPacket(long awakeNs) {
        heardNs = awakeNs;
        isBusy = false;
    }

    /** An empty datagram, which a client sends from another thread while its game is too busy to poll. */
    void onKeepAlive(long awakeNs) {
        busySinceNs = isBusy ? busySinceNs : heardNs;
        isBusy = true;
        restartTimeouts(awakeNs);
    }

    /** Gives the client of a broken WebSocket time to resume. */
    void onTransportLost(long awakeNs) {
        silenceLimitNs = Timeouts.SERVER_NS;
        restartTimeouts(awakeNs);
    }

    /** Restarts the timeouts for the client's silence and for its unacknowledged events. */
    void restartTimeouts(long awakeNs) {
        heardNs = awakeNs;
        takenNs = awakeNs;
    }

    /** Whether the client has surely left this session. A client that still uses a session sends at least twice a second. */
    boolean isAbandoned(long awakeNs) {
        return awakeNs - heardNs > ABANDONED_NS;
    }

    /** Whether the client is taking no events for a temporary reason: a busy game, a frozen tab or a lost socket. */
    boolean isAway(boolean isWebSocket, long awakeNs) {
        return isBusy || (isWebSocket && awakeNs - heardNs > AWAY_NS);
    }

    /** Call it on each send pass. Returns null while the session may go on. */
    @Nullable
    Failure check(ReliableSender events, long awakeNs) {
        if (events.bufferedBytes() == 0 || events.acknowledged() != taken) {
            taken = events.acknowledged();
            takenNs = awakeNs;
        }
        if (awakeNs - heardNs > silenceLimitNs) {
            return SILENT;
        } else if (isBusy && heardNs - busySinceNs > Timeouts.BUSY_CLIENT_NS) {
            return BUSY_TOO_LONG;
        }
        return awakeNs - takenNs > silenceLimitNs + STALL_GRACE_NS ? STALLED : null;
    }
}
