package io.throng.cli.internal;

import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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

    @Override
    void check() {
        engine.check();
        admin.check();
    }

    @Override
    Optional<EngineOptions> engine() {
        return Optional.of(engine);
    }

    @Override
    int run() {
        return Services.run(out(), services -> {
            admin.start(AdminOptions.ENGINE_PORT, services);
            if (link.udp == null) {
                // Without --link the gateways are on this machine, and they wait until the key file exists.
                keyFile.makeIfMissing(services);
            }
            engine.start(game(), link, keyFile, services);
        });
    }
}
