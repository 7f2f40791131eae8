package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.model.Level;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks that an unreliable multicast runs only on a client that holds its actor at the multicast's level. The call may
 * overtake or trail a change of level. So the client may hold that level at any moment from the call's sending until a
 * reliable multicast of a later tick has run.
 */
public final class Reach implements Invariant {
    private record Sending(int tick, long timeNs, boolean isBoosted) {}

    private record Doubt(Player player, Subject copy, Call call, Level needed, int tick, int moves) {}

    /** One copy's level, and when it was last at each. */
    private static final class Stay {
        final Map<Level, Long> lastNs = new EnumMap<>(Level.class);
        Level level = Level.BACKGROUND;
    }

    private final Stage stage;
    private final Map<Integer, Sending> bySerial = new HashMap<>();
    private final Map<Subject, Stay> stays = new HashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private final Runnable countDistant;

    public Reach(Stage stage) {
        this.stage = stage;
        countDistant = stage.counts.checker("calls-from-the-midground");
    }

    @Override
    public void onSend(Call call) {
        if (call.caller() == SERVER
                && call.kind().isMulticast()
                && !call.target().isHidden()
                && !call.target().actor().isPrivate()) {
            bySerial.put(
                    call.serial(),
                    new Sending(
                            stage.server().tick(),
                            stage.simulation.nowNs(),
                            call.target().isBoosted()));
        }
    }

    @Override
    public void onBegin(int side, Subject actor) {
        onLevel(side, actor);
    }

    @Override
    public void onEnd(int side, Subject actor) {
        // The actor's channel may have opened and closed within the tick that destroyed it.
        doubts.removeIf(doubt -> doubt.copy.equals(actor));
    }

    @Override
    public void onLevel(int player, Subject actor) {
        Stay stay = stays.computeIfAbsent(actor, key -> new Stay());
        for (Level level : Level.values()) {
            if (stay.level.includes(level)) {
                stay.lastNs.put(level, stage.simulation.nowNs());
            }
        }
        stay.level = actor.level();
        doubts.removeIf(doubt -> doubt.copy.equals(actor) && actor.level().includes(doubt.needed));
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        Sending sending = bySerial.get(note.serial());
        if (sending == null) {
            return;
        }
        Player player = stage.player(side);
        forgetMoved();
        if (kind.isReliable) {
            // A call made between ticks goes out with the next one.
            doubts.stream()
                    .filter(doubt -> doubt.player.equals(player) && doubt.tick + 1 < sending.tick)
                    .findFirst()
                    .ifPresent(doubt -> {
                        throw accuse(doubt);
                    });
        } else if (kind.target != CallKind.Target.GROUP
                && kind.target != CallKind.Target.RADIUS
                && stage.lifeOf(actor).lossesOf(side) == 0
                && !sending.isBoosted
                && !player.client().isReconnecting()) {
            Level needed = kind.target == CallKind.Target.MIDGROUND ? Level.MIDGROUND : Level.FOREGROUND;
            if (!actor.level().includes(needed)
                    && requireNonNull(stays.get(actor)).lastNs.getOrDefault(needed, 0L) < sending.timeNs) {
                doubts.add(new Doubt(player, actor, stage.truth.callOf(note), needed, sending.tick, player.moves()));
            } else if (actor.level() == Level.MIDGROUND && needed == Level.MIDGROUND) {
                countDistant.run();
            }
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        forgetMoved();
        return doubts.stream().findFirst().map(Reach::accuse);
    }

    /** The change of level may have been lost with the old gateway. */
    private void forgetMoved() {
        doubts.removeIf(doubt -> doubt.moves != doubt.player.moves());
    }

    private static Violation accuse(Doubt doubt) {
        return new Violation(
                "multicasts",
                doubt.call + " ran on " + doubt.player + ", which held the actor below the " + doubt.needed);
    }
}
