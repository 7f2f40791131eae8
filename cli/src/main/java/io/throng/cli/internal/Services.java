package io.throng.cli.internal;

import io.throng.admin.internal.AdminPort;
import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/**
 * The engine and gateways that this process hosts. They run until Ctrl-C or a failure, and then stop in the order that
 * they started, so that the gateways can still deliver the engine's last calls and values.
 */
final class Services {
    private static final Logger LOG = LoggerFactory.getLogger(Services.class);
    private static final int REPORT_SECONDS = 10;

    /** @param stop returns false if anything was lost */
    private record Service(
            String name, BooleanSupplier stop, Supplier<CompletableFuture<Map<String, Long>>> counters) {}

    private final List<Service> running = new ArrayList<>();
    private final List<Runnable> periodicTasks = new ArrayList<>();
    private final List<String> announcements = new ArrayList<>();
    private final Map<String, Map<String, Long>> reported = new HashMap<>();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
    private volatile Runnable beforeStop = () -> {};
    private volatile @Nullable AdminPort admin;
    private volatile @Nullable String mistake;
    private volatile boolean hasStarted;

    private Services() {}

    /** Returns the exit status, which is 0 only after a stop that lost nothing. If starting throws, whatever had started is stopped. */
    static int run(PrintWriter out, Consumer<Services> start) {
        var services = new Services();
        // The hook covers a signal that comes during the start, and a game that calls System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread(services::stop, "stop"));
        try {
            start.accept(services);
            services.serve(out);
            boolean lostNothing = services.stop();
            if (services.mistake != null) {
                throw new SetupException(services.mistake);
            }
            return lostNothing && !services.failure.isDone() && services.signal.getNow(true)
                    ? CommandLine.ExitCode.OK
                    : CommandLine.ExitCode.SOFTWARE;
        } finally {
            services.stop();
        }
    }

    synchronized void add(
            String name,
            BooleanSupplier stop,
            CompletableFuture<Throwable> failed,
            Supplier<CompletableFuture<Map<String, Long>>> counters) {
        running.add(new Service(name, stop, counters));
        var unused = failed.thenAccept(cause -> {
            OutOfMemory.exitIf(cause);
            failure.complete(cause);
        });
    }

    /** Ends the process as a signal would, and with status 1 unless {@code isSuccess}. Any thread. */
    void end(boolean isSuccess) {
        signal.complete(isSuccess);
    }

    /** Ends the process as if it had failed to start for this reason. Any thread. */
    boolean giveUp(String reason) {
        mistake = reason;
        return signal.complete(false);
    }

    void setAdminPort(AdminPort port) {
        admin = port;
    }

    /** Does nothing if the admin port is off. */
    void withAdminPort(Consumer<AdminPort> action) {
        AdminPort port = admin;
        if (port != null) {
            action.accept(port);
        }
    }

    /**
     * The action runs on SIGTERM or Ctrl-C, before any service stops. It is skipped if the process stops after a
     * failure.
     */
    void beforeStopping(Runnable action) {
        beforeStop = action;
    }

    void everySecond(Runnable task) {
        periodicTasks.add(task);
    }

    /** Prints a line once everything has started. */
    void announce(String line) {
        announcements.add(line);
    }

    /**
     * Logs each service's counters if they have changed. Logging counts, and not events, keeps a flood from filling the
     * log.
     */
    private synchronized void reportCounters() {
        for (Service service : running) {
            Map<String, Long> before = reported.getOrDefault(service.name, Map.of());
            Map<String, Long> now = service.counters
                    .get()
                    .completeOnTimeout(before, 1, TimeUnit.SECONDS)
                    .join();
            if (!now.equals(before)) {
                reported.put(service.name, now);
                LOG.info("{} has counted {}", service.name, now);
            }
        }
    }

    /** Returns on a signal or a failure. */
    private void serve(PrintWriter out) {
        hasStarted = true;
        Signals.onStop(() -> signal.complete(true));
        withAdminPort(AdminPort::onStarted);
        announcements.forEach(out::println);
        out.println("Press Ctrl-C to stop.");
        out.flush();
        CompletableFuture<Object> end = CompletableFuture.anyOf(signal, failure);
        for (long second = 1;
                end.copy().completeOnTimeout(null, 1, TimeUnit.SECONDS).join() == null;
                second++) {
            periodicTasks.forEach(Runnable::run);
            if (second % REPORT_SECONDS == 0) {
                reportCounters();
            }
        }
        if (failure.isDone()) {
            LOG.error("Stopping after a failure", Escapes.trace(failure.join()));
        } else {
            beforeStop.run();
        }
    }

    /** Returns false if anything was lost. */
    private synchronized boolean stop() {
        // A start that fails says why in one line, which counters would only bury.
        if (hasStarted) {
            reportCounters();
        }
        boolean lostNothing = true;
        for (Service service : running) {
            lostNothing &= service.stop.getAsBoolean();
        }
        running.clear();
        withAdminPort(AdminPort::close);
        admin = null;
        return lostNothing;
    }
}
