package io.throng.simulator.internal.game;

import static java.util.Objects.requireNonNullElse;

import io.throng.model.Replicated;
import io.throng.simulator.internal.editions.Form;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A variable that each version of the game declares in its own way. Its values are those that {@link Form} calls plain. */
final class PatchedVariable<T> extends Variable {
    private final Supplier<T> getter;
    private final Consumer<T> setter;
    private final Form own;
    private final Form servers;

    /** On the client that writes it, the value that the client keeps in the server's form. */
    private @Nullable Object stored;

    PatchedVariable(
            String name,
            Replicated<?, ?> property,
            Object initial,
            Supplier<T> getter,
            Consumer<T> setter,
            Form own,
            Form servers) {
        super(name, property, own.toPlain(initial));
        this.getter = getter;
        this.setter = setter;
        this.own = own;
        this.servers = servers;
    }

    @Override
    public Object read() {
        return own.toPlain(getter.get());
    }

    @Override
    public void onAuthority(Object serversValue) {
        stored = serversValue;
    }

    /** Returns the value as the server should have it. A value that the server cannot hold must be refused, and another is tried. */
    @Override
    @SuppressWarnings("unchecked") // The form makes the property's own type.
    public Object write(Supply supply, Object last) {
        while (true) {
            Object next = own.draw(supply.random);
            Optional<Object> meant = servers.hold(next);
            try {
                setter.accept((T) own.toJava(next));
            } catch (IllegalArgumentException e) {
                if (meant.isPresent()) {
                    throw e;
                }
                continue;
            }
            Object plain = meant.orElseThrow(
                    () -> new IllegalStateException(name() + " took " + next + ", which the server cannot hold"));
            stored = stored == null ? null : servers.merge(own, next, stored);
            return requireNonNullElse(stored, plain);
        }
    }

    @Override
    public boolean canHold(Object truth) {
        return own.hold(truth).isPresent();
    }

    @Override
    public boolean shows(Object truth, Object seen, Sight sight) {
        return own.hold(truth).map(seen::equals).orElseGet(() -> !isCurrent() && seen.equals(blank()));
    }
}
