package io.throng.simulator.internal.checks;

import io.throng.model.Pose;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Input;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Truth;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the server steps a kart with its driver's inputs, each at most once and in order, and no faster than the
 * tick. Applied inputs are added to the model. At rest only the driver predicts, and it gets no more corrections.
 */
public final class Driving implements Invariant {
    private static final String PROMISE = "drives";
    private static final double MAX_LEAD_SECONDS = 0.25;

    /** One kart's steps. */
    private static final class Log {
        /** By player, the serial of the last input applied. */
        final Map<Integer, Integer> applied = new HashMap<>();

        @Nullable
        Input fromServer;

        int handovers;
        int lastTick;

        /** The most steps in excess of one a tick, over any period that ends now. */
        int gained;
    }

    private final Stage stage;
    private final Map<Life, Log> logs = new HashMap<>();
    private final Runnable countInput;
    private final Runnable countMisprediction;
    private @Nullable String lastMisprediction;
    private boolean isAtRest;

    public Driving(Stage stage) {
        this.stage = stage;
        countInput = stage.counts.checker("inputs");
        countMisprediction = stage.counts.checker("mispredictions");
        stage.agenda.atRest(() -> isAtRest = true);
    }

    @Override
    public void onServerInput(Input input) {
        logOf(input.kart).fromServer = input;
    }

    @Override
    public void onStep(Kart kart, Pedals pedals) {
        Life life = stage.lifeOf(kart);
        Log log = logOf(life);
        checkPace(life, log);
        if (life.addressee() == SERVER) {
            checkDriverless(life, log.fromServer, pedals);
        } else if (!pedals.equals(Pedals.IDLE)) {
            checkInput(life, log, pedals);
        }
        if (!pedals.equals(Pedals.IDLE)) {
            PoseVariable pose = kart.pose().orElseThrow();
            if (life.latest(pose) instanceof Pose from) {
                stage.truth.record(life, pose, pedals.move(from));
            }
            stage.truth.record(life, kart.gauge, pedals.wind((Integer) life.latest(kart.gauge)));
        }
    }

    /** The limit on a driver's pace starts afresh on each engine. */
    @Override
    public void onTakeover(Takeover takeover) {
        logs.values().forEach(log -> log.gained = 0);
    }

    /** No kart steps while a handover has paused the game. */
    @Override
    public void onTickEnd() {
        if (stage.timeline.isGamePaused()) {
            logs.values().forEach(log -> log.lastTick += log.lastTick == 0 ? 0 : 1);
        }
    }

    @Override
    public void onMisprediction(int player, Kart kart) {
        lastMisprediction = stage.player(player) + " is still being corrected about " + kart;
        countMisprediction.run();
    }

    @Override
    public Optional<Violation> unsettled() {
        Optional<String> problem = Optional.ofNullable(lastMisprediction);
        lastMisprediction = null;
        return problem.or(() -> stage.present().stream()
                        .flatMap(player -> player.world().actors(Kart.class).stream()
                                .filter(kart -> kart.isPredicting()
                                        != (stage.lifeOf(kart).addressee() == player.number))
                                .map(kart -> player
                                        + (kart.isPredicting() ? " still predicts " : " does not predict ")
                                        + kart))
                        .findFirst())
                .map(text -> new Violation(PROMISE, text));
    }

    private void checkPace(Life life, Log log) {
        int tick = stage.server().tick();
        // The count starts again for each new driver.
        log.gained = log.handovers != life.handovers() ? 0 : Math.max(0, log.gained + 1 - (tick - log.lastTick));
        log.handovers = life.handovers();
        double maxLead = MAX_LEAD_SECONDS * stage.server().tickHz();
        if (log.gained > maxLead) {
            throw new Violation(PROMISE, life + " has taken " + log.gained + " more steps than ticks");
        }
        if (log.lastTick != 0 && tick - log.lastTick > Math.ceil(maxLead)) {
            throw new Violation(PROMISE, life + " went " + (tick - log.lastTick) + " ticks without a step");
        }
        log.lastTick = tick;
    }

    private void checkDriverless(Life life, @Nullable Input given, Pedals pedals) {
        boolean isGiven = given != null && given.pedals.equals(pedals);
        boolean mayBeIdle = given == null || given.handovers != life.handovers() || isAtRest;
        if (!isGiven && !(mayBeIdle && pedals.equals(Pedals.IDLE))) {
            throw new Violation(
                    PROMISE, life + " has no driver and stepped with " + pedals + "; the server gave it " + given);
        }
    }

    private void checkInput(Life life, Log log, Pedals pedals) {
        Input input = stage.truth
                .findInput(pedals)
                .filter(found -> found.kart.equals(life))
                .orElseThrow(() -> new Violation(PROMISE, life + " stepped with " + pedals + ", which nobody gave it"));
        if (input.side != life.addressee()) {
            throw new Violation("bad-input", input + " was applied while " + Truth.nameOf(life.addressee()) + " drove");
        }
        if (!input.isForged && input.period < life.periodOf(input.side)) {
            throw new Violation(PROMISE, input + " was applied in a later period of ownership than it was given in");
        }
        if (--input.usesLeft < 0) {
            throw new Violation(PROMISE, input + " was applied more often than it was given");
        }
        if (input.isInSequence) {
            Integer last = log.applied.put(input.side, pedals.serial());
            if (last != null && last > pedals.serial()) {
                throw new Violation(PROMISE, input + " was applied after input " + last);
            }
        }
        countInput.run();
    }

    private Log logOf(Life kart) {
        return logs.computeIfAbsent(kart, key -> new Log());
    }
}
