package io.throng.cli.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.throng.admin.internal.Status;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description =
                "Shows each engine and its role, and each gateway and its load. Exits with 1 if any is unhealthy, or if no player could join.")
final class StatusCommand extends Subcommand {
    private static final int TIMEOUT_SECONDS = 5;

    @Parameters(
            paramLabel = "HOST:PORT",
            defaultValue = "127.0.0.1:" + AdminOptions.ENGINE_PORT,
            description =
                    "The admin ports to ask. The primary's port lists every gateway and its standby, and a gateway's port adds that gateway's load.")
    List<InetSocketAddress> ports = new ArrayList<>();

    @Override
    public Integer call() {
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        List<CompletableFuture<HttpResponse<String>>> answers =
                ports.stream().map(port -> ask(http, port)).toList();
        var table = new StatusTable();
        boolean hasAll = true;
        for (int i = 0; i < ports.size(); i++) {
            try {
                String port = Addresses.format(ports.get(i));
                table.add(port, read(port, answers.get(i)));
            } catch (SetupException e) {
                err().println("throng: " + e.getMessage());
                hasAll = false;
            }
        }
        table.lines().forEach(out()::println);
        return hasAll && table.isHealthy() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    private static CompletableFuture<HttpResponse<String>> ask(HttpClient http, InetSocketAddress port) {
        var request = HttpRequest.newBuilder(URI.create("http://" + Addresses.format(port) + "/status"))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    private static Status read(String port, CompletableFuture<HttpResponse<String>> answer) {
        String notAdmin = port + " is not an admin port; name the one that the process printed as it started";
        try {
            Status status = new ObjectMapper()
                    .readerFor(Status.class)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(answer.join().body());
            if (status == null) {
                throw new SetupException(notAdmin);
            }
            return status;
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new SetupException(port + " has not answered in " + TIMEOUT_SECONDS + " s", e);
            }
            throw new SetupException(
                    "no answer from " + port + " (" + e.getCause()
                            + "); name the admin port that the process printed as it started",
                    e);
        } catch (JsonProcessingException e) {
            // A mismatch below the top level means that the answer is a status, but with another release's fields.
            boolean isOtherRelease = e instanceof MismatchedInputException mismatch
                    && mismatch.getPath().size() > 1;
            throw new SetupException(
                    isOtherRelease
                            ? port + " runs another release of Throng; ask it with that release's 'throng status'"
                            : notAdmin,
                    e);
        }
    }
}
