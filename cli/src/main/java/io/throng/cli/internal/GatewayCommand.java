package io.throng.cli.internal;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "gateway", description = "Attaches to a running engine and serves clients until Ctrl-C.")
final class GatewayCommand extends Subcommand {
    @Mixin
    GatewayOptions gateway = new GatewayOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Override
    public Integer call() {
        return Services.run(out(), services -> gateway.start(link, services));
    }
}
