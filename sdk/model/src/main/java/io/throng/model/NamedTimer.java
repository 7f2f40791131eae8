package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.hosting.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A timer on the server that is a member of an actor, as a property is. Unlike a timer that {@link World#after} makes, it carries on
 * after a {@link GameMode#canBeTakenOver takeover}, where the action of the same name runs. It is cancelled when its actor is destroyed.
 *
 * <pre>{@code
 * final NamedTimer refill = namedTimer("refill", () -> isTaken.set(false));
 *
 * refill.after(Duration.ofSeconds(20));
 * }</pre>
 */
public final class NamedTimer implements Timer {
    final String name;
    Timers.@Nullable Entry entry;
    private final MorpheusActor actor;
    private final Runnable action;

    NamedTimer(MorpheusActor actor, String name, Runnable action) {
        actor.checkDeclaring(name);
        this.actor = actor;
        this.name = name;
        this.action = requireNonNull(action, "action");
        actor.timers = actor.timers.isEmpty() ? new ArrayList<>(1) : actor.timers;
        actor.timers.add(this);
    }

    /** Runs the action once, on the first tick that is at least {@code delay} after this one. This replaces any earlier setting. */
    public void after(Duration delay) {
        replace(host().timers().add(delay, false, this::run));
    }

    /** Runs the action every {@code period}, and at most once a tick. This replaces any earlier setting. */
    public void every(Duration period) {
        replace(host().timers().add(period, true, this::run));
    }

    @Override
    public void cancel() {
        if (entry != null) {
            replace(null);
        }
    }

    /** Whether the action is going to run again. It is always false on a client. */
    public boolean isSet() {
        return entry != null;
    }

    /** The game time until the action next runs, or empty unless the timer {@link #isSet is set}. */
    public Optional<Duration> remaining() {
        return Optional.ofNullable(entry).map(Timers.Entry::remaining);
    }

    void restore(Timers.Setting setting) {
        entry = host().timers().restore(setting, this::run);
    }

    private ServerHost host() {
        ServerHost host = actor.serverHost(name);
        host.checkUsable();
        return host;
    }

    private void replace(Timers.@Nullable Entry next) {
        if (entry != null) {
            entry.cancel();
        }
        entry = next;
        actor.serverHost(name).onStateChanged();
    }

    private void run() {
        entry = requireNonNull(entry).repeats() ? entry : null;
        actor.serverHost(name).onStateChanged();
        actor.guarded(action);
    }
}
