package io.throng.loadtest.internal.bots;

import io.throng.arena.Chat;
import io.throng.arena.Figure;
import io.throng.arena.Show;
import io.throng.arena.Wanderer;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.model.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends each team five chat lines a second. Each full bot notes when every figure shows the new gesture of a wave. */
public final class ConcertScript extends Script {
    /** To each team. */
    private static final int LINES_PER_SECOND = 5;

    private static final long LINE_NS = 1_000_000_000L / LINES_PER_SECOND;
    private static final long TURN_NS = 1_000_000_000L;
    private static final String LINE = "did you see the lights on that last one";

    /** One full bot's view of one wave. {@code endNs} stays 0 until every figure shows the wave's gesture. */
    public static final class Sighting {
        public final int wave;
        public long endNs;

        private List<Figure> waiting;

        private Sighting(int wave, List<Figure> figures) {
            this.wave = wave;
            waiting = figures;
        }
    }

    public final List<Sighting> sightings = new ArrayList<>();
    public long linesSent;
    public long linesHeard;
    public long linesLeaked;
    public int fewestPerformers = Integer.MAX_VALUE;

    private final Map<FullClient, Sighting> latest = new HashMap<>();
    private final long[] nextLineNs = {System.nanoTime(), System.nanoTime()};
    private final int waveTicks;
    private final Meter meter;

    /** By bot: when it may chat again. Bots take turns, since the arena limits each player's lines. */
    private final long[] nextTurnNs;

    ConcertScript(int bots, int tickHz, Meter meter) {
        nextTurnNs = new long[bots];
        Arrays.fill(nextTurnNs, System.nanoTime());
        waveTicks = Show.SECONDS_BETWEEN_WAVES * tickHz;
        this.meter = meter;
    }

    /** The lines a second that a team is to be sent, on average. A bot sends at most one. */
    public static double linesTarget(int bots) {
        return (Math.min(LINES_PER_SECOND, bots / 2) + Math.min(LINES_PER_SECOND, bots - bots / 2)) / 2.0;
    }

    @Override
    void act(int bot, ArenaClient client, Motion motion, long nowNs) {
        int team = bot % 2;
        if (nowNs - nextLineNs[team] >= 0 && nowNs - nextTurnNs[bot] >= 0) {
            nextTurnNs[bot] = Math.max(nextTurnNs[bot] + TURN_NS, nowNs + TURN_NS / 2);
            nextLineNs[team] = Math.max(nextLineNs[team] + LINE_NS, nowNs - 5 * LINE_NS);
            client.chat(team + LINE);
            linesSent += meter.isMeasuring ? 1 : 0;
        }
        if (client instanceof FullClient full) {
            look(full, team);
        } else if (client instanceof NativeClient listener) {
            listener.listenToChat(text -> checkTeam(text, team));
        }
    }

    private void look(FullClient full, int team) {
        World world = full.avatar().world();
        int wave = world.tick() / waveTicks;
        Sighting sighting = latest.get(full);
        if (sighting == null || sighting.wave != wave) {
            boolean counts = sighting != null && meter.isMeasuring;
            sighting = new Sighting(wave, world.actors(Figure.class));
            latest.put(full, sighting);
            full.watchPlayers(line -> onLine(line, team), tracer -> {});
            if (counts) {
                sightings.add(sighting);
                fewestPerformers = Math.min(fewestPerformers, performers(full));
            }
        }
        List<Figure> waiting = sighting.waiting;
        while (!waiting.isEmpty() && hasSeen(waiting.get(waiting.size() - 1), wave)) {
            waiting.remove(waiting.size() - 1);
        }
        if (waiting.isEmpty() && sighting.endNs == 0) {
            sighting.endNs = System.nanoTime();
            sighting.waiting = List.of();
        }
    }

    private static boolean hasSeen(Figure figure, int wave) {
        return !figure.isAlive() || figure.gesture.get() == Show.gesture(wave);
    }

    private static int performers(FullClient full) {
        int[] count = {0};
        full.replica()
                .forEachInForeground(actor ->
                        count[0] += full.avatar().world().find(actor.id()).orElse(null) instanceof Wanderer each
                                        && each.isPerformer.get()
                                ? 1
                                : 0);
        return count[0];
    }

    private void onLine(Chat.Line line, int team) {
        linesHeard += meter.isMeasuring ? 1 : 0;
        checkTeam(line.text(), team);
    }

    private void checkTeam(String text, int team) {
        linesLeaked += text.equals(team + LINE) ? 0 : 1;
    }
}
