package io.throng.loadtest.internal.bots;

import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.loop.Loop;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.scenario.OwnGame;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.seal.TokenKey;
import io.throng.testkit.internal.network.Conditions;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The thread that runs all the bots. Other threads must go through {@link #ask}. */
public final class Swarm implements AutoCloseable {
    /** What to run, and against which gateways. The native bots are the last of the workload's. */
    public record Plan(
            Workload workload,
            Crowd crowd,
            int fullBots,
            NativeBots.@Nullable Plan natives,
            ReplicationSettings settings,
            Links links,
            Conditions conditions,
            int linkKbps,
            Rogues rogues,
            IoPath io,
            TokenKey key,
            List<String> gateways,
            String world,
            int firstBot,
            Path recordings,
            @Nullable OwnGame game) {}

    private final Meter meter = new Meter();
    private final Roster roster;
    private final Arrivals arrivals;
    private final BotReactor reactor;
    private final @Nullable NativeBots natives;
    private final BlockingQueue<Runnable> tasks = new ArrayBlockingQueue<>(16);
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Loop loop;

    public Swarm(Plan plan) {
        var random = new SplittableRandom(plan.workload().seed());
        reactor = new BotReactor(plan.io(), plan.settings().tickNs(), System::nanoTime, random.split());
        natives = plan.natives() == null ? null : new NativeBots(plan.natives(), plan.settings());
        Script script = Script.of(plan.workload(), plan.settings().tickHz(), meter);
        roster = new Roster(meter, script);
        arrivals = new Arrivals(plan, new BotFactory(plan, reactor, natives, script, meter, random), roster, random);
        loop = new Loop("bots", Loop.sleeping(), this::cycle, failure);
    }

    /** Runs {@code question} on the swarm's thread and waits for the answer. */
    public <T> T ask(Function<Roster, T> question) {
        CompletableFuture<T> answer = CompletableFuture.supplyAsync(() -> question.apply(roster), tasks::add);
        CompletableFuture.anyOf(answer, failure).join();
        if (failure.getNow(null) instanceof SetupException refused) {
            throw refused;
        } else if (failure.isDone()) {
            throw new IllegalStateException("the bots failed", failure.join());
        }
        return answer.join();
    }

    public void tell(Consumer<Roster> order) {
        ask(bots -> {
            order.accept(bots);
            return true;
        });
    }

    public Meter meter() {
        return meter;
    }

    /** Whether every one of the first bots has joined or been dropped. */
    public boolean hasJoined() {
        return ask(unused -> arrivals.hasJoined());
    }

    @Override
    public void close() {
        loop.close();
        if (natives != null) {
            natives.close();
        }
        reactor.close();
    }

    private boolean cycle() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
        arrivals.poll();
        if (natives != null) {
            natives.poll();
        }
        return reactor.poll();
    }
}
