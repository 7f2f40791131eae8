package io.throng.cli.internal;

import io.throng.arena.Arena;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.Check;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code engine} and {@code up} share. */
final class EngineOptions {
    @Option(names = "--actors", paramLabel = "N", description = "Wanderers in the arena.")
    int actors = 1000;

    @Option(
            names = "--gateway-backlog-kb",
            paramLabel = "N",
            description = "How far a gateway may fall behind before it has to resynchronise.")
    int backlogKb = EngineSettings.DEFAULT_BACKLOG_KB;

    @Mixin
    ReplicationOptions replication = new ReplicationOptions();

    void start(LinkOptions link, Services services) {
        Check.range("--actors", actors, 0, 1_000_000);
        var settings = new EngineSettings(replication.settings(), backlogKb);
        LinkSettings where = link.forEngine();
        var engine = new EngineService(new Arena(actors), settings, where, ns -> {});
        services.add(
                "Engine",
                engine::close,
                engine.failure(),
                () -> engine.ask(world -> world.counters().snapshot()));
        services.announce("The engine runs the arena with " + actors + " wanderers at "
                + settings.replication().tickHz() + " Hz. Gateways attach "
                + (link.udp == null ? "through " + where.directory() : "at " + Addresses.format(link.udp)));
    }
}
