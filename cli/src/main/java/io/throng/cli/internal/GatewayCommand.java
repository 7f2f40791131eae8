package io.throng.cli.internal;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "gateway", description = "Attaches to a running engine and serves clients until Ctrl-C.")
final class GatewayCommand extends Subcommand {
    @Mixin
    GatewayOptions gateway = new GatewayOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Option(
            names = "--engine",
            paramLabel = "HOST:PORT",
            description = "Attach over UDP to the engine whose --link this is, instead of over IPC.")
    @Nullable
    InetSocketAddress engine;

    @Override
    public Integer call() {
        if (engine != null) {
            link.dial(engine);
        }
        return Services.run(out(), services -> gateway.start(link, services));
    }
}
