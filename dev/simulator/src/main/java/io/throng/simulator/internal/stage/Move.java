package io.throng.simulator.internal.stage;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One kind of action or fault.
 *
 * @param perSecond how often it is tried in an average run
 * @param attempt does it, or returns false if there is nothing to do it to
 * @param needsServer for an action, whether it runs any of the game's code on the server
 */
public record Move(String name, double perSecond, BooleanSupplier attempt, boolean needsServer) {
    public Move(String name, double perSecond, BooleanSupplier attempt) {
        this(name, perSecond, attempt, true);
    }

    /** The same action, marked as one that only clients take, so that it goes on while no engine runs the game. */
    public Move byClients() {
        return new Move(name, perSecond, attempt, false);
    }

    /** A move that is done to whatever {@code choice} finds. */
    public static <T> Move on(String name, double perSecond, Supplier<Optional<T>> choice, Consumer<T> deed) {
        return new Move(name, perSecond, () -> {
            Optional<T> chosen = choice.get();
            chosen.ifPresent(deed);
            return chosen.isPresent();
        });
    }
}
