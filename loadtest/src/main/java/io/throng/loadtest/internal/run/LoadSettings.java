package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.loadtest.internal.bots.Links;
import io.throng.loadtest.internal.bots.NativeBots;
import io.throng.loadtest.internal.bots.Rogues;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.c.CTools;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.scenario.OwnGame;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.testkit.internal.network.Conditions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A load test's flags. The workload's bots include the native ones. */
public record LoadSettings(
        Workload workload,
        int fullBots,
        int nativeBots,
        int seconds,
        double warmUpSeconds,
        Profile profile,
        ReplicationSettings replication,
        int gateways,
        int gatewayThreads,
        EngineLink engineLink,
        boolean standby,
        @Nullable Path record,
        Links links,
        Conditions conditions,
        int linkKbps,
        Rogues rogues,
        Fault fault,
        boolean baseline,
        boolean portableIo,
        Path sharedMemory,
        Path out,
        @Nullable Deployment deployment,
        @Nullable OwnGame game) {
    /** Each native bot is a process. */
    public static final int MAX_NATIVE_BOTS = 500;

    public LoadSettings {
        int javaBots = workload.bots() - nativeBots;
        Check.range("--full-bots", fullBots, 1, javaBots);
        if (nativeBots > 0 && workload.scenario() == Scenario.REPLAY) {
            throw new SetupException(
                    "--scenario replay needs every bot to show a replay, which the C client does not do; leave out --native-bots");
        }
        if (deployment != null
                && (baseline
                        || gateways > 1
                        || !List.of(Scenario.FIELD, Scenario.HUDDLE).contains(workload.scenario()))) {
            throw new SetupException(
                    "--connect runs the field or the huddle against gateways that it did not start; leave out --baseline, --gateways and any other --scenario");
        }
        if (rogues != Rogues.NONE && javaBots < 2 * fullBots) {
            throw new SetupException("--rogues are light bots, and " + fullBots + " of these " + javaBots
                    + " are full; use more --bots, or fewer --full-bots");
        }
        Check.range("--seconds", seconds, 1, 86_400);
        Check.range("--warm-up in seconds", warmUpSeconds, 0, 3600);
        Check.range("--gateways", gateways, 1, Datagrams.MAX_GATEWAYS);
        Check.range("--gateway-threads", gatewayThreads, 1, GatewaySettings.MAX_THREADS);
        if (workload.scenario() == Scenario.FAILOVER && gateways < 2) {
            throw new SetupException("--scenario failover needs a gateway to move to; add --gateways 2");
        }
        if (linkKbps != 0) {
            Check.range("--link-kbps", linkKbps, 32, 10_000_000);
        }
    }

    /** The folder where the engine and the full bots keep recordings. It is removed before and after a run. */
    Path recordings() {
        return out.resolve("loadtest-recordings");
    }

    /** The folder for the run's arbiter and its log of calls. It is removed after the run. */
    Path scratch() {
        return out.resolve("loadtest-engines.tmp");
    }

    /** The folder in which the native bots' program is built. It is removed before and after a run. */
    Path nativeBuild() {
        return out.resolve("loadtest-native.tmp");
    }

    /** CMake's output, and then what the native bots print. */
    Path nativeLog() {
        return out.resolve("native-bots.log");
    }

    boolean hasStandby() {
        return standby || workload.scenario() == Scenario.TAKEOVER;
    }

    Swarm.Plan plan(Crowd crowd, Deployment target) {
        return new Swarm.Plan(
                workload,
                crowd,
                fullBots,
                nativeBots == 0
                        ? null
                        : new NativeBots.Plan(
                                nativeBots, nativeBuild().toAbsolutePath().resolve(CTools.BOT), nativeLog()),
                replication,
                links,
                conditions,
                linkKbps,
                rogues,
                IoPath.choose(portableIo),
                target.key(),
                target.gateways(),
                target.world(),
                target.firstBot(),
                recordings(),
                game);
    }

    /** For the report: the flags, and the machine. With {@code --connect}, the servers' settings may differ from the flags. */
    Map<String, Object> describe(ReplicationSettings served) {
        Map<String, Object> run = new LinkedHashMap<>();
        if (game == null) {
            run.put("scenario", workload.scenario().toString());
            run.put("actors", workload.actors());
        } else {
            run.put("game", String.valueOf(game.jar().getFileName()));
            if (workload.scenario().changesEngine()) {
                run.put("scenario", workload.scenario().toString());
            }
        }
        if (workload.trace() != null) {
            run.put("trace", String.valueOf(workload.trace().file().getFileName()));
        }
        run.put("profile", profile.toString());
        run.put("bots", workload.bots() - nativeBots);
        run.put("fullBots", fullBots);
        run.put("nativeBots", nativeBots);
        run.put(
                "gateways",
                deployment == null ? gateways : deployment.gateways().size());
        run.put("seconds", seconds);
        run.put("warmUpSeconds", warmUpSeconds);
        if (deployment == null) {
            run.put("gatewayThreads", gatewayThreads);
            run.put("engineLink", engineLink.toString());
            run.put("standby", hasStandby());
            run.put("record", record != null);
        }
        if (workload.scenario() == Scenario.FAILOVER || workload.scenario() == Scenario.TAKEOVER) {
            run.put("fault", fault.toString());
        }
        run.put("portableIo", portableIo);
        run.put("io", IoPath.choose(portableIo).description());
        run.put("links", links.toString());
        if (links == Links.SAME) {
            run.put("loss", conditions.loss());
            run.put("delayMs", conditions.delayNs() / 1e6);
            run.put("jitterMs", conditions.jitterNs() / 1e6);
        }
        run.put("linkKbps", linkKbps);
        run.put("rogues", rogues.toString());
        run.put("budgetKbps", served.budgetKbps());
        run.put("seed", workload.seed());
        run.put("java", System.getProperty("java.version"));
        run.put("os", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        run.put("cores", Runtime.getRuntime().availableProcessors());
        return run;
    }
}
