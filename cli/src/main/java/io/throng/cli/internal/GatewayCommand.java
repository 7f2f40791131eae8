package io.throng.cli.internal;

import io.throng.gateway.internal.service.GatewayService;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "gateway", description = "Attaches to an engine, once there is one, and serves clients until Ctrl-C.")
final class GatewayCommand extends Configured {
    @Mixin
    GatewayOptions gateway = new GatewayOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Option(
            names = "--engine",
            converter = Converters.Unresolved.class,
            paramLabel = "HOST:PORT",
            description = "The engine's --link address, to attach over UDP instead of shared memory.")
    @Nullable
    InetSocketAddress engine;

    @Mixin
    AdminOptions admin = new AdminOptions();

    @Mixin
    DrainOptions draining = new DrainOptions();

    @Override
    void check() {
        gateway.check();
        admin.check();
        draining.check();
    }

    @Override
    int run() {
        if (engine != null) {
            link.dial(engine);
        }
        return Services.run(out(), services -> {
            admin.start(gateway.usualAdminPort(), services);
            List<GatewayService> started = gateway.start(link, services);
            services.beforeStopping(() -> draining.drain(started));
        });
    }
}
