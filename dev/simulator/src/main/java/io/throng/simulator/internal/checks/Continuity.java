package io.throng.simulator.internal.checks;

import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Build;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Server;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** No client's tick goes back, or passes the model's. Once the faults have healed the world ticks, and every change of engine has come to an end. */
public final class Continuity implements Invariant {
    private static final String PROMISE = "takeover";

    private final Stage stage;
    private final Map<Player, Integer> newestTicks = new HashMap<>();
    private final Runnable countCrash;
    private final Runnable countHandover;
    private final Runnable countUpgrade;
    private Build build = Build.FIRST;
    private int tickAtLastLook;

    public Continuity(Stage stage) {
        this.stage = stage;
        countCrash = stage.counts.checker("unplanned-takeovers");
        countHandover = stage.counts.checker("completed-handovers");
        countUpgrade = stage.counts.checker("changes-of-build");
    }

    @Override
    public void onTakeover(Takeover takeover) {
        Server next = stage.timeline.primary();
        boolean isAllowed = next.start == TakeoverSettings.Start.STANDBY
                ? next.build.isExtended() == build.isExtended() && !takeover.wasPlanned()
                : next.build != Build.MISMATCHED && !(next.build == Build.THROWING && takeover.wasPlanned());

        if (!isAllowed) {
            throw new Violation(PROMISE, next + " took over from the build " + build);
        }
        (takeover.wasPlanned() ? countHandover : countCrash).run();
        if (next.build != build) {
            countUpgrade.run();
        }
        build = next.build;
    }

    @Override
    public void afterStep() {
        for (Player player : stage.players) {
            int tick = player.link.newestTick();
            int before = Objects.requireNonNullElse(newestTicks.put(player, tick), 0);
            if (tick < before || tick > stage.timeline.tick()) {
                throw new Violation(
                        PROMISE,
                        player + " went from tick " + before + " to " + tick + ", and the world is at "
                                + stage.timeline.tick());
            }
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        int before = tickAtLastLook;
        tickAtLastLook = stage.timeline.tick();
        Server primary = stage.timeline.primary();
        if (tickAtLastLook == before || !stage.timeline.isPlaying()) {
            return Optional.of(new Violation(PROMISE, "the world stands still on " + primary));
        }
        // Of several standbys one is in sync, and the others wait.
        boolean hasStandby = primary.simulated.status().standby() == RoleStatus.Role.STANDBY;
        return stage.timeline.followers().stream()
                .filter(each -> each.start == TakeoverSettings.Start.HANDOVER || !hasStandby)
                .findFirst()
                .map(each -> new Violation(PROMISE, each + " is neither in sync nor has given up, beside " + primary));
    }
}
