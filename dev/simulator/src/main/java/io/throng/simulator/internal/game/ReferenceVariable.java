package io.throng.simulator.internal.game;

import io.throng.model.Property;
import java.util.Optional;

/** A reference to a crate, as its id or 0. */
final class ReferenceVariable extends Variable {
    private final Property<Optional<Crate>> reference;

    ReferenceVariable(String name, Property<Optional<Crate>> reference) {
        super(name, reference, 0L);
        this.reference = reference;
    }

    @Override
    public Object read() {
        return idOf(reference.get());
    }

    @Override
    public Object write(Supply supply, Object last) {
        Optional<Crate> next = supply.random.nextInt(5) == 0 ? Optional.empty() : supply.crate();
        reference.set(next);
        return idOf(next);
    }

    @Override
    public boolean shows(Object truth, Object seen, Sight sight) {
        return seen.equals(sight.holds().test((Long) truth) ? truth : blank());
    }

    private static long idOf(Optional<Crate> crate) {
        return crate.map(Crate::id).orElse(0L);
    }
}
