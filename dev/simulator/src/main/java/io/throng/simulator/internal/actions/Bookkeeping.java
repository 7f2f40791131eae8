package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.Ledger;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes server-only properties, which a takeover must keep. It also sets named timers, and checks that each runs once and on time. */
public final class Bookkeeping implements Invariant {
    private static final String PROMISE = "timers";
    private static final double SLACK_SECONDS = 1e-4;

    private final Stage stage;

    /** The game time at which each timer that is set is due. */
    private final Map<Life, Double> due = new LinkedHashMap<>();

    private final Runnable countAlarm;

    public Bookkeeping(Stage stage) {
        this.stage = stage;
        countAlarm = stage.counts.checker("named-timers");
    }

    public List<Move> moves() {
        return List.of(
                Move.on("write-server-only", 8, () -> stage.anyLife(life -> true), this::write),
                Move.on("set-timer", 4, () -> stage.anyLife(life -> true), life -> {
                    int delayMs = stage.random.nextInt(1, 2000);
                    due.put(life, stage.server().time() + delayMs / 1000.0);
                    life.actor().ledger().alarm().after(Duration.ofMillis(delayMs));
                }),
                Move.on("cancel-timer", 1, () -> stage.anyLife(due::containsKey), life -> {
                    due.remove(life);
                    life.actor().ledger().alarm().cancel();
                }));
    }

    @Override
    public void onAlarm(Subject actor) {
        Double dueSeconds = due.remove(stage.lifeOf(actor));
        if (dueSeconds == null || stage.server().time() < dueSeconds - SLACK_SECONDS) {
            throw new Violation(
                    PROMISE, actor + "'s timer ran at " + stage.server().time() + " s, and was due at " + dueSeconds);
        }
        countAlarm.run();
    }

    /** A tick runs its timers before its hooks. */
    @Override
    public void onServerTick() {
        due.keySet().removeIf(life -> !life.isAlive());
        due.forEach((life, dueSeconds) -> {
            if (stage.server().time() > dueSeconds + SLACK_SECONDS) {
                throw new Violation(PROMISE, life + "'s timer was due at " + dueSeconds + " s, and has not run");
            }
        });
    }

    private void write(Life life) {
        Ledger ledger = life.actor().ledger();
        if (stage.random.nextBoolean()) {
            ledger.total().set(stage.random.nextInt(1_000_000));
            return;
        }
        if (ledger.entries().asList().size() == Ledger.MAX_ENTRIES) {
            ledger.entries().remove(stage.random.nextInt(Ledger.MAX_ENTRIES));
        }
        String entry = stage.supply.text(100);
        stage.truth.confide(entry, player -> false);
        ledger.entries().add(ledger.entries().asList().size(), entry);
    }
}
