package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.service.EngineService;
import io.throng.engine.internal.takeover.TakeoverSettings;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "engine", description = "Runs an engine until Ctrl-C.")
final class EngineCommand extends Configured {
    @Mixin
    EngineOptions engine = new EngineOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Mixin
    KeyFile keyFile = new KeyFile();

    @Mixin
    AdminOptions admin = new AdminOptions();

    @Option(names = "--standby", description = "Follow the running engine, and take over if it dies or hangs.")
    boolean isStandby;

    @Option(
            names = "--handover",
            description = "Take the world over from the running engine, which then exits. The game may be a new build.")
    boolean isHandover;

    @Override
    void check() {
        if (isStandby && isHandover) {
            throw new SetupException(
                    "--standby waits for the engine to fail, and --handover replaces it now; leave one out");
        }
        if (isStandby || isHandover) {
            link.checkForFollower(isStandby ? "--standby" : "--handover");
        }
        engine.check();
        admin.check();
    }

    @Override
    Optional<EngineOptions> engine() {
        return Optional.of(engine);
    }

    @Override
    int run() {
        TakeoverSettings.Start start = isStandby
                ? TakeoverSettings.Start.STANDBY
                : isHandover ? TakeoverSettings.Start.HANDOVER : TakeoverSettings.Start.NEW_WORLD;
        boolean isFollower = isStandby || isHandover;
        if (isFollower) {
            link.requireClusterKey();
        }
        return Services.run(out(), services -> {
            // Over IPC the primary is on this machine. A standby leaves the usual port free, for whichever engine is
            // the primary.
            admin.start((isFollower && link.udp == null) ? 0 : AdminOptions.ENGINE_PORT, services);
            if (link.udp == null) {
                // Without --link the gateways are on this machine, and they wait until the key file exists.
                keyFile.makeIfMissing(services);
            }
            EngineService running = engine.start(game(), link, start, keyFile, services);
            if (isFollower) {
                admin.takeUsualPortOncePrimary(running, services);
            }
            var unused = running.replaced().thenAccept(how -> services.end(how.wasPlanned()));
        });
    }
}
