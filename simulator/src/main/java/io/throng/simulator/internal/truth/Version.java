package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.Field;
import java.util.BitSet;

/** One value that a field has had on the server, and who owned the actor meanwhile. */
public final class Version {
    private final Life life;
    private final Field field;
    private final Object value;
    private final BitSet owners = new BitSet();

    Version(Life life, Field field, Object value) {
        this.life = life;
        this.field = field;
        this.value = value;
        owners.set(life.owningPlayer());
    }

    public Object value() {
        return value;
    }

    /** Whether this player was entitled to the value at any moment while the server had it. */
    public boolean wasVisibleTo(int player) {
        return owners.stream().anyMatch(owner -> life.shows(field, player, owner));
    }

    @Override
    public String toString() {
        return life + "." + field.name();
    }

    void onOwner(int player) {
        owners.set(player);
    }
}
