package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Server;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Timeline;
import io.throng.testkit.internal.sim.SimArbiter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Trouble for any one engine, in whatever role: with its process, the other engines, a gateway or the arbiter. */
final class EngineFaults {
    private final Stage stage;
    private final Timeline timeline;

    EngineFaults(Stage stage) {
        this.stage = stage;
        timeline = stage.timeline;
    }

    List<Move> moves() {
        return List.of(
                Move.on("follower-kill", 0.08, () -> anyFollower(each -> true), each -> each.simulated.kill()),
                Move.on(
                        "follower-link-break",
                        0.08,
                        () -> anyFollower(each -> true),
                        each -> each.simulated.lines().breakAll()),
                Move.on(
                        "any-engine-stall",
                        0.15,
                        () -> any(each -> !each.simulated.isPaused()),
                        each -> Stalls.stall(stage, each.simulated::setPaused)),
                Move.on("partition-of-engines", 0.2, () -> any(this::mayBeCutOff), this::cutFromEngines),
                Move.on(
                        "partition-from-one-engine",
                        0.2,
                        () -> any(each -> each.cutHosts.isEmpty()),
                        this::cutFromGateways),
                arbiterFault("arbiter-partition", 0.15, arbiter -> arbiter.setLoss(true, true)),
                arbiterFault("lost-arbiter-answers", 0.15, arbiter -> arbiter.setLoss(false, true)),
                arbiterFault(
                        "late-arbiter-answers",
                        0.25,
                        arbiter -> arbiter.setDelay(
                                Duration.ofMillis(stage.random.nextInt(stage.random.nextBoolean() ? 100 : 1500)))));
    }

    /** A follower that the world can do without. */
    Optional<Server> anyFollower(Predicate<Server> test) {
        return stage.any(timeline.followers(), each -> !timeline.isHeir(each) && test.test(each));
    }

    /** An engine that has been replaced counts too, until it exits. */
    private Optional<Server> any(Predicate<Server> test) {
        return stage.any(timeline.servers, each -> stage.setup.canBeTakenOver() && each.isRunning() && test.test(each));
    }

    /** An heir has to get the last tick first. */
    private boolean mayBeCutOff(Server server) {
        return !server.isCutOff
                && timeline.servers.stream()
                        .noneMatch(each ->
                                timeline.isHeir(each) && each.simulated.lines().reportedTick() != timeline.tick());
    }

    private void cutFromEngines(Server server) {
        Stalls.stall(stage, isCut -> {
            server.isCutOff = isCut;
            for (Server one : timeline.servers) {
                timeline.servers.forEach(
                        other -> one.simulated.lines().setCutOff(other.simulated, one.isCutOff || other.isCutOff));
            }
        });
    }

    private void cutFromGateways(Server server) {
        List<Host> hosts = stage.random.nextBoolean()
                ? stage.hosts
                : List.of(stage.any(stage.hosts, host -> true).orElseThrow());
        Stalls.stall(stage, isCut -> {
            server.cutHosts.clear();
            server.cutHosts.addAll(isCut ? hosts : List.of());
            hosts.forEach(host -> host.gateway.lines().setCutOff(server.simulated, isCut));
        });
    }

    private Move arbiterFault(String name, double perSecond, Consumer<SimArbiter> fault) {
        return Move.on(name, perSecond, () -> any(each -> !each.hasArbiterTrouble), server -> {
            SimArbiter arbiter = server.simulated.arbiter();
            server.hasArbiterTrouble = true;
            fault.accept(arbiter);
            stage.agenda.remedyAfter(1000L + Outages.durationMs(stage.random), () -> {
                server.hasArbiterTrouble = false;
                arbiter.setLoss(false, false);
                arbiter.setDelay(Duration.ZERO);
            });
        });
    }
}
