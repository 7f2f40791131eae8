package io.throng.cli.internal;

import io.throng.base.internal.text.Check;
import io.throng.gateway.internal.service.GatewayService;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** How a gateway's process lets its clients go before it stops. */
final class DrainOptions {
    @Option(
            names = "--drain-time",
            paramLabel = "TIME",
            defaultValue = "20s",
            description = "How long SIGTERM or Ctrl-C waits for clients to move to other gateways.")
    Duration limit = Duration.ZERO;

    void check() {
        Check.range("--drain-time in seconds", limit.toSeconds(), 0, 3600);
    }

    void drain(List<GatewayService> gateways) {
        CompletableFuture<?>[] each = gateways.stream()
                .map(gateway -> CompletableFuture.anyOf(gateway.drain(), gateway.failure()))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(each)
                .completeOnTimeout(null, limit.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        int left = gateways.stream()
                .mapToInt(gateway -> gateway.reading().clients())
                .sum();
        if (left > 0) {
            LoggerFactory.getLogger(DrainOptions.class).warn("Stopping with {} clients that have not moved", left);
        }
    }
}
