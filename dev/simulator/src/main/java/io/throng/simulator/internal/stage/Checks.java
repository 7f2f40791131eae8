package io.throng.simulator.internal.stage;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every {@link Invariant} of one seed. It keeps the first failure, because Throng swallows what a game's hook throws. */
public final class Checks {
    /** Passes each event to every member. It is a proxy, so a new method of {@link Invariant} needs no code here. */
    public final Invariant all = (Invariant) Proxy.newProxyInstance(
            Invariant.class.getClassLoader(),
            new Class<?>[] {Invariant.class},
            (proxy, event, arguments) -> tell(event, arguments));

    private final List<Invariant> members = new ArrayList<>();
    private @Nullable Throwable failure;

    public void add(Invariant member) {
        members.add(member);
    }

    public void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
    }

    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    public Optional<Violation> unsettled() {
        return members.stream().flatMap(member -> member.unsettled().stream()).findFirst();
    }

    private @Nullable Void tell(Method event, Object @Nullable [] arguments) throws IllegalAccessException {
        if (event.getReturnType() != void.class) {
            throw new UnsupportedOperationException(event.getName() + " is not an event");
        }
        try {
            for (Invariant member : members) {
                event.invoke(member, arguments);
            }
        } catch (InvocationTargetException e) {
            fail(e.getTargetException());
        }
        return null;
    }
}
