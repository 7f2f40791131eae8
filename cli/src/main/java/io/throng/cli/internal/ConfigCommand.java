package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.cli.internal.config.Catalogue;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "config",
        description = "Checks the settings that a command would run with, and prints them as TOML with their origins.",
        customSynopsis = "throng config [up|engine|gateway|playback] [--config FILE] [FLAG...]",
        modelTransformer = ConfigCommand.TakesAnyFlag.class)
final class ConfigCommand extends Subcommand {
    @Parameters(
            paramLabel = "ARGUMENT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "The command to check ('up' if none is named), followed by its flags.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() {
        List<String> line = new ArrayList<>(arguments);
        if (line.isEmpty() || line.get(0).startsWith("-")) {
            line.add(0, "up");
        }
        if (!Catalogue.COMMANDS.contains(line.get(0))) {
            throw new SetupException(
                    "'" + line.get(0) + "' is not one of " + Catalogue.COMMANDS + "; name a file with --config FILE");
        }
        var command = (Configured) Throng.commandLine(environment())
                .setErr(err())
                .parseArgs(line.toArray(String[]::new))
                .subcommand()
                .commandSpec()
                .userObject();
        command.listSettings().forEach(out()::println);
        return CommandLine.ExitCode.OK;
    }

    static final class TakesAnyFlag implements CommandLine.IModelTransformer {
        @Override
        public CommandLine.Model.CommandSpec transform(CommandLine.Model.CommandSpec spec) {
            spec.parser().unmatchedOptionsArePositionalParams(true);
            return spec;
        }
    }
}
