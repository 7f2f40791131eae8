package io.throng.simulator.internal.checks;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** No connection ends without a cause, and one that has ended on either side ends on the other. */
public final class Endings implements Invariant {
    private static final String PROMISE = "connections";
    /** Half of the shortest timeout, since loss and delay on either side of an outage lengthen the silence. */
    private static final long TOLERATED_NS = 5_000_000_000L;
    /** Shorter, because a handshake has to fit several round trips into the same timeout. */
    private static final long TOLERATED_CONNECTING_NS = 3_000_000_000L;

    /** The outage of a gateway or an engine link that a client must survive once it has joined. */
    private static final long TOLERATED_SERVER_NS = 30_000_000_000L;

    /** One player's record. {@code clientNs} grows during an outage, and shrinks at half that rate between outages. */
    private static final class Outage {
        long clientNs;
        boolean hasEnded;
        int moves;
    }

    private final Stage stage;
    private final List<Outage> outages = new ArrayList<>();
    private final Map<Host, Long> engineOutagesNs = new HashMap<>();
    private final Runnable countEnding;
    private final Runnable countMove;
    private long lastNs;

    public Endings(Stage stage) {
        this.stage = stage;
        countMove = stage.counts.checker("changes-of-gateway");
        countEnding = stage.counts.checker("connections-ended-by-faults");
    }

    @Override
    public void onConnect(Player player) {
        outages.add(new Outage());
    }

    @Override
    public void onLeave(int number) {
        Player player = stage.player(number);
        if (player.excuses.isEmpty()) {
            throw new Violation(PROMISE, "the server ended " + player + " without a cause");
        }
    }

    @Override
    public void afterStep() {
        long stepNs = stage.simulation.nowNs() - lastNs;
        lastNs += stepNs;
        for (Host host : stage.hosts) {
            engineOutagesNs.put(
                    host,
                    withStep(
                            engineOutagesNs.getOrDefault(host, 0L),
                            host.isStalled || stage.isWithoutEngine(host),
                            stepNs));
        }
        for (Player player : stage.players) {
            Outage outage = outages.get(player.number - 1);
            if (!outage.hasEnded) {
                outage.clientNs = withStep(
                        outage.clientNs,
                        (player.isStalled && !player.isBusy)
                                || player.isCutOff
                                || (player.host().isStalled && player.client().replica() == null)
                                || (player.isBusy && player.host().isLeaving)
                                || isShutOut(player),
                        stepNs);
                excuse(player, outage.clientNs, engineOutagesNs.getOrDefault(player.host(), 0L));
                if (player.moves() > outage.moves) {
                    outage.moves = player.moves();
                    countMove.run();
                }
                outage.hasEnded = player.isGone();
                player.ending().ifPresent(why -> checkEnding(player, why));
            }
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        for (Player player : stage.players) {
            if (player.isGone() ? player.connection != null : !player.isPlaying() || player.connection == null) {
                return Optional.of(new Violation(
                        PROMISE,
                        player + " is " + player.client().state() + ", and the server "
                                + (player.connection == null ? "does not have it" : "has it")));
            }
        }
        return Optional.empty();
    }

    /** Whether a player is still connecting, and every gateway in its token is under some fault. */
    private boolean isShutOut(Player player) {
        return player.client().state() == ThrongClient.State.CONNECTING
                && player.listed.stream()
                        .allMatch(host -> host.isStalled || stage.isWithoutEngine(host) || host.isLeaving);
    }

    private static long withStep(long outageNs, boolean isInOutage, long stepNs) {
        return isInOutage ? outageNs + stepNs : Math.max(0, outageNs - stepNs / 2);
    }

    private static void excuse(Player player, long clientNs, long engineNs) {
        boolean isConnecting = player.client().state() == ThrongClient.State.CONNECTING;
        if (clientNs > (isConnecting ? TOLERATED_CONNECTING_NS : TOLERATED_NS)) {
            player.excuses.add(DisconnectReason.TIMED_OUT);
            player.excuses.add(DisconnectReason.NO_ANSWER);
            // If the path is cut one way, the gateway still hears the client, whose events pile up.
            player.excuses.add(DisconnectReason.OVERFLOW);
        }
        if (engineNs > (isConnecting ? TOLERATED_NS : TOLERATED_SERVER_NS)) {
            player.excuses.add(DisconnectReason.TIMED_OUT);
            player.excuses.add(DisconnectReason.SERVER_GONE);
        }
    }

    private void checkEnding(Player player, Disconnect why) {
        // The other end may have closed first, and the packet with its reason may have been lost.
        boolean isUnheard = !player.excuses.isEmpty() && Player.isSilence(why.reason());
        // Before there are keys, damage looks like a bad token or another version, and can change a refusal's reason.
        boolean isGarbled = player.hasDamagedHandshake && player.client().replica() == null;
        if (!player.excuses.contains(why.reason()) && !isUnheard && !isGarbled) {
            throw new Violation(
                    PROMISE, player + " was ended as " + why.reason() + " (" + why.detail() + ") without a cause");
        }
        if (why.reason() != DisconnectReason.CLOSED
                && why.reason() != DisconnectReason.REFUSED
                && why.reason() != DisconnectReason.INCOMPATIBLE
                && player.expulsionReasons.isEmpty()) {
            countEnding.run();
        }
    }
}
