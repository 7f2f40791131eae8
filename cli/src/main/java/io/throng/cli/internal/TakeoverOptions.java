package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.cli.internal.config.PathOrUrl;
import io.throng.engine.internal.service.EtcdArbiter;
import io.throng.engine.internal.service.FileArbiter;
import io.throng.engine.internal.takeover.Arbiter;
import io.throng.engine.internal.takeover.TakeoverSettings;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags that say how the engines of one world decide which of them runs it. */
final class TakeoverOptions {
    @Option(
            names = "--arbiter",
            paramLabel = "DIR|URL",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description =
                    "What decides which engine runs the world: a folder, for engines on one machine, or else an etcd cluster. Repeat the flag with each member's URL. (default: ~/.throng/terms)")
    List<PathOrUrl> arbiter = new ArrayList<>();

    @Option(
            names = "--arbiter-login",
            paramLabel = "FILE",
            description = "A file with one line, USER:PASSWORD, if the etcd cluster asks for those.")
    @Nullable
    Path loginFile;

    @Option(
            names = "--takeover-after",
            paramLabel = "TIME",
            defaultValue = TakeoverSettings.DEFAULT_TIMEOUT_MS + "ms",
            description =
                    "How long a standby hears nothing before it takes over. An engine waits half as long for its standby.")
    Duration timeout = Duration.ofMillis(TakeoverSettings.DEFAULT_TIMEOUT_MS);

    void check() {
        var unused = settings(TakeoverSettings.Start.NEW_WORLD);
    }

    TakeoverSettings settings(TakeoverSettings.Start start) {
        return new TakeoverSettings(start, newArbiter(), timeout, 0);
    }

    private Arbiter newArbiter() {
        if (!arbiter.isEmpty() && arbiter.stream().allMatch(PathOrUrl::isUrl)) {
            return new EtcdArbiter(
                    arbiter.stream().map(each -> member(each.text())).toList(),
                    loginFile == null ? null : login(loginFile));
        }
        if (arbiter.size() > 1) {
            throw new SetupException(
                    "--arbiter has a folder among several values; give one folder, or only the URLs of one etcd cluster");
        }
        if (loginFile != null) {
            throw new SetupException("--arbiter-login is for etcd; add --arbiter with etcd's URL, or leave it out");
        }
        return new FileArbiter(
                arbiter.isEmpty()
                        ? FileArbiter.usualFolder()
                        : folder(arbiter.get(0).text()));
    }

    private static Path folder(String text) {
        if (text.isEmpty() || Files.isRegularFile(Path.of(text))) {
            throw new SetupException("--arbiter is '" + text + "', which is not a folder; name one, or etcd's URL");
        }
        return Path.of(text).toAbsolutePath();
    }

    private static URI member(String text) {
        if (text.contains("@")) {
            // The message leaves the URL out, since it may hold a password.
            throw new SetupException(
                    "--arbiter has a URL with a user in it; put USER:PASSWORD in a file, and name that with --arbiter-login");
        }
        String mistake = "--arbiter is '" + text
                + "', which is not the URL of an etcd member; write http://HOST:PORT or https://HOST:PORT, with a flag for each member";
        try {
            var url = new URI(text);
            if (!text.matches("https?://[^/?#]+/?")
                    || url.getHost() == null
                    || url.getPort() == 0
                    || url.getPort() > 65_535) {
                throw new SetupException(mistake);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new SetupException(mistake, e);
        }
    }

    private static EtcdArbiter.Login login(Path file) {
        try {
            List<String> lines = Files.isRegularFile(file) ? Files.readAllLines(file) : List.of();
            String[] parts = lines.size() == 1 ? lines.get(0).split(":", 2) : new String[0];
            if (parts.length < 2 || parts[0].isEmpty()) {
                throw new SetupException("--arbiter-login is " + file
                        + ", which is not a file with one line; write USER:PASSWORD in it, and nothing else");
            }
            return new EtcdArbiter.Login(parts[0], parts[1]);
        } catch (IOException e) {
            throw new SetupException("cannot read --arbiter-login " + file + " (" + e + "); check its permissions", e);
        }
    }
}
