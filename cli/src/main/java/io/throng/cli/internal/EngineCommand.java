package io.throng.cli.internal;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "engine", description = "Runs an engine until Ctrl-C.")
final class EngineCommand extends Subcommand {
    @Mixin
    EngineOptions engine = new EngineOptions();

    @Mixin
    LinkOptions link = new LinkOptions();

    @Override
    public Integer call() {
        return Services.run(out(), services -> engine.start(link, services));
    }
}
