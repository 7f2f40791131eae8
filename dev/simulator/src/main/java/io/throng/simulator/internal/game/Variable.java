package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.Replicated;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One property of one copy of an actor, with values that are plain immutable objects. It remembers how it was declared,
 * so that no check has to ask the product.
 */
public abstract class Variable {
    private final String name;
    private final Replicated<?, ?> property;
    private final Object blank;
    private int index;
    private Level level = Level.FOREGROUND;
    private Condition condition = Condition.ALWAYS;
    private boolean hasClientAuthority;
    private boolean isPredicted;
    private @Nullable Predicate<Object> forbidden;

    Variable(String name, Replicated<?, ?> property, Object blank) {
        this.name = name;
        this.property = property;
        this.blank = blank;
    }

    public abstract Object read();

    /** Writes a new value after {@code last}. Returns the intended value, which is not read back from the product. */
    public abstract Object write(Supply supply, Object last);

    /** Whether a side that reads {@code seen} may have been sent {@code truth}. */
    public boolean shows(Object truth, Object seen, Sight sight) {
        return truth.equals(seen);
    }

    /** Whether this side's version of the game can hold a value of the server's. */
    public boolean canHold(Object truth) {
        return true;
    }

    public final boolean isCurrent() {
        return property.isCurrent();
    }

    /** Whether the server ever overrules the client that writes it. */
    public boolean isCorrectable() {
        return forbidden != null;
    }

    /** Whether the server refuses this value from a client. */
    public final boolean forbids(Object value) {
        return forbidden != null && forbidden.test(value);
    }

    public final String name() {
        return name;
    }

    /** Whether what is seen may stand for a moment between two values that the server had one after the other. */
    public boolean showsBetween(Object earlier, Object later, Object seen, Sight sight) {
        return false;
    }

    /** Its place among the actor's variables. */
    public final int index() {
        return index;
    }

    /** What it reads as until it is written, and while it is hidden. */
    public final Object blank() {
        return blank;
    }

    public final Level level() {
        return level;
    }

    public final Condition condition() {
        return condition;
    }

    public final boolean hasClientAuthority() {
        return hasClientAuthority;
    }

    public final boolean isPredicted() {
        return isPredicted;
    }

    public final void addressTo(@Nullable Group group) {
        property.addressTo(group);
    }

    final void enlist(int place, Runnable onChange) {
        index = place;
        property.onChange(old -> onChange.run());
    }

    final Variable at(Level lowest) {
        level = lowest;
        property.level(lowest);
        return this;
    }

    final Variable only(Condition when) {
        condition = when;
        property.only(when);
        return this;
    }

    final Variable predicted() {
        isPredicted = true;
        property.predicted();
        return this;
    }

    final Variable byClient() {
        hasClientAuthority = true;
        property.clientAuthority();
        return this;
    }

    final Variable forbidding(Predicate<Object> values) {
        forbidden = values;
        property.vet((old, next) -> !values.test(next));
        return this;
    }

    /** This side has become the variable's writer, starting from this value of the server's. */
    public void onAuthority(Object serversValue) {}
}
