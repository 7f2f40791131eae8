package io.throng.cli.internal;

import io.throng.tokens.internal.KeyFiles;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "rotate-key",
        description =
                "Makes the next key in the key file the one that mints tokens. Running gateways follow within a second.")
final class RotateKeyCommand extends Configured {
    @Mixin
    KeyFile keyFile = new KeyFile();

    @Override
    int run() {
        out().println(
                        KeyFiles.rotate(keyFile.path)
                                ? "The next key is now in use. The last one is accepted until the next rotation."
                                : "The file had no next key, so one was added. Copy the file to every gateway, and rotate again.");
        return CommandLine.ExitCode.OK;
    }
}
