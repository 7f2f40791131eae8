package io.throng.cli.internal;

import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.Check;
import io.throng.protocol.internal.seal.Identity;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Prints a connect token for one player.")
final class TokenCommand extends Subcommand {
    @Option(names = "--player", paramLabel = "ID", description = "Who the player is.")
    String player = "guest";

    @Option(
            names = "--data",
            paramLabel = "TEXT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Anything else that the game should know about them.")
    String data = "";

    @Option(names = "--gateway", paramLabel = "HOST:PORT", description = "Where the client is to connect.")
    String gateway = GatewayOptions.DEFAULT_ADDRESS;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            defaultValue = "5m",
            description = "How long it can be used to connect.")
    Duration ttl = Duration.ZERO;

    @Mixin
    KeyFile keyFile = new KeyFile();

    @Override
    public Integer call() {
        Check.range("--ttl in seconds", ttl.toSeconds(), 1, 86_400);
        // Only the client has to be able to resolve the host.
        Check.range("the port of --gateway", Addresses.unresolved(gateway).getPort(), 1, 65_535);
        var identity = new Identity(player, data);
        long expires = System.currentTimeMillis() / 1000 + ttl.toSeconds();
        out().println(keyFile.load()
                .mint(identity, List.of(gateway), expires, new SecureRandom())
                .encode());
        return CommandLine.ExitCode.OK;
    }
}
