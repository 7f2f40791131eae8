package io.throng.loadtest.internal.child;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.arena.Scoreboard;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.engine.internal.world.GameWorld;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.loadtest.internal.audit.EngineBooks;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.OwnGame;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.testkit.internal.compare.ActorImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** The engine's process in a load test: the production service, with a few questions that the test can ask of it. */
public final class EngineChild {
    public static final String START = "start";
    public static final String PROGRESS = "progress";
    public static final String NEAREST = "nearest";
    public static final String FREEZE = "freeze";
    public static final String WAVES = "waves";
    public static final String BLAST = "blast";
    public static final String SHOTS = "shots";
    public static final String ALIVE = "alive";
    public static final String IMAGE = "image";
    public static final String BOOKS = "books";

    /** @param game null for the arena */
    public record Start(
            Workload workload,
            ReplicationSettings replication,
            ChildLink link,
            Path recordings,
            OwnGame.@Nullable Source game) {}

    /** @param tickWork the microseconds that each tick since the last such answer took, as an encoded histogram */
    @SuppressWarnings("ArrayRecordComponent")
    public record Progress(int tick, long atNs, byte[] tickWork) {}

    public record Books(Map<String, CallBook> byPlayer) {}

    public record Shots(long fired, long hits, long atNs) {}

    private final Recorder tickWork = new Recorder(3);
    private final GameMode game;
    private final EngineService engine;

    /** The world's thread only. */
    private @Nullable EngineBooks books;

    private EngineChild(Start start) {
        game = start.game == null ? new CrowdGame(start.workload, start.recordings) : start.game.load();
        engine = new EngineService(
                game,
                new EngineSettings(
                                start.replication,
                                TransferSettings.DEFAULT,
                                EngineSettings.DEFAULT_BACKLOG_KB,
                                start.game == null ? null : start.game.level())
                        .withGame(start.game == null ? GameSettings.NONE : start.game.gameSettings()),
                start.link.settings(),
                this::onTick);
        Parent.supervise(engine::close, engine.failure());
    }

    public static void main(String[] args) throws IOException {
        var parent = new Parent();
        parent.on(START, Start.class, start -> new EngineChild(start).answer(parent))
                .serve();
    }

    private boolean answer(Parent parent) {
        // The game has started once the world's thread answers.
        EngineBooks calls = ask(this::openBooks);
        parent.on(PROGRESS, String.class, unused -> progress())
                .on(NEAREST, long[].class, this::nearest)
                .on(
                        ALIVE,
                        long[].class,
                        ids -> ask(world -> Arrays.stream(ids)
                                .filter(id -> world.find(id).isPresent())
                                .count()))
                .on(FREEZE, String.class, unused -> ask(EngineChild::freeze))
                .on(
                        BOOKS,
                        String.class,
                        unused -> ask(world -> Child.JSON.<JsonNode>valueToTree(new Books(calls.byPlayer()))))
                .on(IMAGE, String.class, unused -> ask(ActorImage::of))
                .on(Child.COUNTERS, String.class, unused -> ask(world -> world.parts.counters.snapshot()));
        if (game instanceof CrowdGame crowd) {
            parent.on(WAVES, String.class, unused -> ask(world -> crowd.waveStartsNs()))
                    .on(BLAST, String.class, unused -> ask(crowd::blast))
                    .on(SHOTS, String.class, unused -> ask(EngineChild::shots));
        }
        return true;
    }

    private EngineBooks openBooks(GameWorld world) {
        books = new EngineBooks(world);
        return books;
    }

    private void onTick(long workNs) {
        tickWork.recordValue(workNs / 1000);
        if (books != null) {
            books.onTickEnd();
        }
    }

    private <T> T ask(Function<GameWorld, T> question) {
        return engine.ask(question).join();
    }

    private static Shots shots(GameWorld world) {
        Scoreboard board = world.gameState(Scoreboard.class);
        return new Shots(board.shots(), board.hits(), System.nanoTime());
    }

    /** Stops the game's ticks, timers and calls. The engine goes on publishing, so replicas can catch up. */
    public static boolean freeze(GameWorld world) {
        world.loop.freeze();
        world.parts.calls.freeze();
        return true;
    }

    private Progress progress() {
        Histogram histogram = tickWork.getIntervalHistogram();
        ByteBuffer encoded = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        byte[] bytes = Arrays.copyOf(encoded.array(), histogram.encodeIntoByteBuffer(encoded));
        return ask(world -> new Progress(world.tick(), System.nanoTime(), bytes));
    }

    private List<Nearest> nearest(long[] viewers) {
        List<Nearest.Spot> everyone = ask(EngineChild::spots);
        Set<Long> wanted = Arrays.stream(viewers).boxed().collect(Collectors.toSet());
        return everyone.stream()
                .filter(spot -> wanted.contains(spot.id()))
                .map(viewer -> Nearest.to(viewer, everyone))
                .toList();
    }

    private static List<Nearest.Spot> spots(GameWorld world) {
        return world.parts
                .actors
                .live()
                .filter(actor -> actor.values.type.movementFields() > 0)
                .map(actor -> new Nearest.Spot(
                        actor.id(),
                        actor.values.fields[0],
                        actor.values.fields[1],
                        actor.values.fields[2],
                        actor.isOnlyForItsClients()
                                        || actor.values.type.ranking().maximumLevel() != Level.FOREGROUND
                                ? 0
                                : actor.values.type.ranking().weight()))
                .toList();
    }
}
