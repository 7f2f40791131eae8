package io.throng.simulator.internal.actions;

import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offloads work, and checks that each piece runs at most once, and that either its callback runs or the next engine is told of its loss. */
public final class Offloading implements Invariant {
    private static final String PROMISE = "offloads";
    private static final int KEYS = 3;

    private static final class Piece {
        final @Nullable String key;
        boolean hasRun;

        /** The last tick before its callback ran, or -1. */
        int finishedAfterTick = -1;

        Piece(@Nullable String key) {
            this.key = key;
        }
    }

    private final Stage stage;

    /** The pieces that the present engine was given. */
    private final List<Piece> pieces = new ArrayList<>();

    private final Runnable countFinished;
    private final Runnable countLost;

    public Offloading(Stage stage) {
        this.stage = stage;
        countFinished = stage.counts.checker("offloaded-work");
        countLost = stage.counts.checker("lost-offloaded-work");
    }

    public List<Move> moves() {
        return List.of(new Move("offload", 2, () -> {
            stage.simulation
                    .workers()
                    .setDelay(Duration.ofMillis(stage.random.nextBoolean() ? 0 : stage.random.nextInt(700)));
            offload(new Piece(stage.random.nextBoolean() ? null : "key " + stage.random.nextInt(KEYS)));
            return true;
        }));
    }

    /** A call that is undone runs again on the next engine, so work that it had started would be done twice. */
    @Override
    public void onUndoneTick(ServerWorld world) {
        world.offload(() -> fail("work started that an undone tick had asked for"), done -> {}, stage.checks::fail);
    }

    @Override
    public void onTakeover(Takeover takeover) {
        // A callback that ran after the last tick has been undone.
        List<Piece> lost = pieces.stream()
                .filter(piece -> piece.finishedAfterTick < 0 || piece.finishedAfterTick >= stage.timeline.tick())
                .toList();
        Set<String> keys =
                lost.stream().map(piece -> piece.key).filter(Objects::nonNull).collect(Collectors.toSet());
        if (takeover.lostOffloads() != lost.size()
                || !keys.equals(Set.copyOf(takeover.lostOffloadKeys()))
                || (takeover.wasPlanned() && !lost.isEmpty())) {
            fail((takeover.wasPlanned() ? "a handover" : "a crash") + " lost " + lost.size() + " pieces with the keys "
                    + keys + ", and the game was told of " + takeover.lostOffloads() + " with "
                    + takeover.lostOffloadKeys());
        }
        lost.forEach(piece -> countLost.run());
        pieces.clear();
    }

    @Override
    public Optional<Violation> unsettled() {
        return pieces.stream()
                .filter(piece -> piece.finishedAfterTick < 0)
                .findFirst()
                .map(piece -> new Violation(PROMISE, "a piece's callback never ran"));
    }

    private void offload(Piece piece) {
        ServerWorld world = stage.server();
        Consumer<Boolean> done = result -> {
            if (stage.timeline.hears(world)) {
                onFinished(piece, world.tick());
            }
        };
        pieces.add(piece);
        if (piece.key == null) {
            world.offload(() -> work(piece), done, stage.checks::fail);
        } else {
            world.offload(piece.key, () -> work(piece), done, stage.checks::fail);
        }
    }

    private boolean work(Piece piece) {
        if (piece.hasRun) {
            return fail("a piece ran twice");
        }
        piece.hasRun = true;
        return true;
    }

    private void onFinished(Piece piece, int tick) {
        if (!piece.hasRun || piece.finishedAfterTick >= 0) {
            fail("a piece's callback ran twice, or before its work");
        }
        piece.finishedAfterTick = tick;
        countFinished.run();
    }

    /** What work throws goes only to its callback, which an engine that has been replaced never runs. */
    private boolean fail(String problem) {
        stage.checks.fail(new Violation(PROMISE, problem));
        return false;
    }
}
