package io.throng.simulator.internal.stage;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.World;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Outlook;
import io.throng.simulator.internal.truth.Truth;
import io.throng.testkit.internal.sim.Interference;
import io.throng.testkit.internal.sim.SimClient;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection from its first datagram on, and the faults that it is under. */
public final class Player {
    public final int number;

    /** The player id in its token. That is the number of the first player who used the account. */
    public final int account;

    /** The gateways that its token lists. */
    public final List<Host> listed;

    public final SimClient simulated;

    /** The version of the game that its client runs. */
    public final Edition edition;

    /** Its link to the first world, which ends if it travels. */
    public final ClientLink link;

    public final Outlook outlook = new Outlook();

    /** Whether it was to be admitted as a spectator, and has not been given a pawn since. */
    public boolean isSpectator;
    /** The faults that may damage or drop each datagram on its path. */
    public final List<Interference> interferences = new ArrayList<>();
    /** The reasons for a disconnection that the actions and faults so far would justify. */
    public final Set<DisconnectReason> excuses = EnumSet.noneOf(DisconnectReason.class);

    /** The reasons that it has been given for a kick or a ban, as they should arrive. */
    public final Set<String> expulsionReasons = new HashSet<>();

    public boolean isStalled;

    /** Whether only its game is stalled, so that its connection is kept alive. */
    public boolean isBusy;

    public boolean isCutOff;
    public boolean hasDamagedHandshake;
    public boolean isLossy;
    public boolean isNarrow;

    /** The last time at which a fault could have lost a datagram for this player, or 0. */
    public long troubledNs;

    /** The longest that a reliable multicast has taken to reach it. */
    public long worstEventDelayNs;
    /** The server's end, between its game's {@code join} and {@code leave}. */
    public @Nullable Connection connection;

    Player(int number, int account, List<Host> listed, SimClient simulated, Edition edition) {
        this.edition = edition;
        link = simulated.client().link();
        this.account = account;
        this.number = number;
        this.listed = listed;
        this.simulated = simulated;
    }

    public ClientRuntime client() {
        return simulated.client();
    }

    /** Its gateway, or its token's first until it has one. */
    public Host host() {
        return listed.get(Math.max(0, link.gateway()));
    }

    public int moves() {
        return link.moves();
    }

    public World world() {
        return client().world();
    }

    /** Whether its connection to the first world has ended. */
    public boolean isGone() {
        return !link.isOpen();
    }

    /** Why it {@link #isGone is gone}. */
    public Optional<Disconnect> ending() {
        return Optional.ofNullable(link.disconnect());
    }

    public boolean isPlaying() {
        return !isGone() && client().state() == ThrongClient.State.PLAYING;
    }

    /** Whether it has been out of touch for long enough to have been disconnected, even if it was not. */
    public boolean hadLongOutage() {
        return excuses.contains(DisconnectReason.TIMED_OUT) || excuses.contains(DisconnectReason.SERVER_GONE);
    }

    /** Whether a client gives this reason when it has merely stopped hearing from the other end. */
    public static boolean isSilence(DisconnectReason reason) {
        return reason == DisconnectReason.TIMED_OUT
                || reason == DisconnectReason.NO_ANSWER
                || reason == DisconnectReason.SERVER_GONE;
    }

    /** Whether its game is running, and has actors to act on. */
    public boolean canAct() {
        return !isStalled && client().own(Pawn.class).isPresent() && !isGone();
    }

    /** Like {@link #canAct}, for what a spectator can do too. */
    public boolean canWatch() {
        return canAct() || (!isStalled && isPlaying());
    }

    /** The server's end, if that is open. */
    public Optional<Connection> openConnection() {
        return Optional.ofNullable(connection).filter(Connection::isOpen);
    }

    public Optional<Subject> copyOf(Life life) {
        return world().find(life.actor().id()).filter(Subject.class::isInstance).map(Subject.class::cast);
    }

    @Override
    public String toString() {
        return Truth.nameOf(number);
    }
}
