package io.throng.cli.internal;

import io.throng.admin.internal.AdminPort;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** The engine and gateways that this process hosts. They run until Ctrl-C or a failure, and stop in reverse order. */
final class Services {
    private static final Logger LOG = LoggerFactory.getLogger(Services.class);
    private static final int REPORT_SECONDS = 10;

    private record Service(String name, Runnable stop, Supplier<CompletableFuture<Map<String, Long>>> counters) {}

    private final List<Service> running = new ArrayList<>();
    private final List<Runnable> chores = new ArrayList<>();
    private final List<String> announcements = new ArrayList<>();
    private final Map<String, Map<String, Long>> reported = new HashMap<>();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private volatile Runnable lastChance = () -> {};
    private volatile @Nullable AdminPort admin;
    private volatile boolean hasStarted;

    private Services() {}

    /** Returns only on a failure. If starting throws, whatever had started is stopped. */
    static int run(PrintWriter out, Consumer<Services> start) {
        var services = new Services();
        Runtime.getRuntime().addShutdownHook(new Thread(services::onSignal, "stop"));
        try {
            start.accept(services);
            services.hasStarted = true;
            services.administer(AdminPort::onStarted);
            services.announcements.forEach(out::println);
            out.println("Press Ctrl-C to stop.");
            out.flush();
            for (long second = 1;
                    services.failure
                                    .copy()
                                    .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                                    .join()
                            == null;
                    second++) {
                services.chores.forEach(Runnable::run);
                if (second % REPORT_SECONDS == 0) {
                    services.reportCounters();
                }
            }
            LOG.error("Stopping after a failure", services.failure.join());
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            services.stop();
        }
    }

    synchronized void add(
            String name,
            Runnable stop,
            CompletableFuture<Throwable> failed,
            Supplier<CompletableFuture<Map<String, Long>>> counters) {
        running.add(new Service(name, stop, counters));
        var unused = failed.thenAccept(failure::complete);
    }

    void administerAt(AdminPort port) {
        admin = port;
    }

    /** Does nothing if the admin port is off. */
    void administer(Consumer<AdminPort> action) {
        AdminPort port = admin;
        if (port != null) {
            action.accept(port);
        }
    }

    /** Runs on SIGTERM or Ctrl-C, while everything still serves. A failure does not wait for it. */
    void beforeStopping(Runnable action) {
        lastChance = action;
    }

    void everySecond(Runnable chore) {
        chores.add(chore);
    }

    /** Prints a line once everything has started. */
    void announce(String line) {
        announcements.add(line);
    }

    /** Logs each service's counters if they have moved, which bounds how much a flood can write. */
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

    private void onSignal() {
        if (!failure.isDone()) {
            lastChance.run();
        }
        stop();
    }

    private synchronized void stop() {
        // A start that fails says why in one line, which counters would only bury.
        if (hasStarted) {
            reportCounters();
        }
        Collections.reverse(running);
        running.forEach(service -> service.stop.run());
        running.clear();
        administer(AdminPort::close);
        admin = null;
    }
}
