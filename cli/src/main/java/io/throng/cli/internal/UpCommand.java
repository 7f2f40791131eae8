package io.throng.cli.internal;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "up", description = "Runs an engine and a gateway until Ctrl-C.")
final class UpCommand extends Subcommand {
    @Mixin
    GatewayOptions gateway = new GatewayOptions();

    @Mixin
    EngineOptions engine = new EngineOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Override
    public Integer call() {
        return Services.run(out(), services -> {
            engine.start(link, services);
            gateway.start(link, services);
        });
    }
}
