package io.throng.cli.internal;

import io.throng.base.internal.text.Check;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.tokens.Tokens;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Prints a connect token for one player.")
final class TokenCommand extends Configured {
    @Option(names = "--player", paramLabel = "ID", description = "Who the player is. (default: a new guest)")
    @Nullable
    String player;

    @Option(
            names = "--data",
            paramLabel = "TEXT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Text about the player that the game can read, and the player cannot.")
    String data = "";

    @Option(
            names = {"--gateway", "--advertise"},
            paramLabel = "HOST:PORT",
            split = ",",
            defaultValue = GatewayOptions.DEFAULT_ADDRESS,
            description =
                    "A gateway that the client may connect to. Name several, so that the client can move between them.")
    List<String> gateways = new ArrayList<>();

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            defaultValue = "5m",
            description = "How long the token can be used to connect.")
    Duration ttl = Duration.ZERO;

    @Option(names = "--world", paramLabel = "NAME", description = "The engine's --world.")
    String world = WorldLimits.DEFAULT.name();

    @Mixin
    KeyFile keyFile = new KeyFile();

    @Override
    int run() {
        Check.range("--ttl in seconds", ttl.toSeconds(), 1, 86_400);
        out().println(Tokens.fromKeyFile(keyFile.existing())
                .forWorld(world)
                .forGateways(gateways.toArray(String[]::new))
                .withLife(ttl)
                .mint(
                        player != null ? player : "guest-" + new SecureRandom().nextInt(100_000_000, 1_000_000_000),
                        data));
        return CommandLine.ExitCode.OK;
    }
}
