package io.throng.simulator.internal.truth;

import io.throng.model.Condition;
import io.throng.simulator.internal.game.Field;
import java.util.BitSet;

/** One value that a field has had on the server, and who owned the actor or was in the field's group meanwhile. */
public final class Version implements Secret {
    private final Life life;
    private final Field field;
    private final Object value;
    private final BitSet owners = new BitSet();
    private final BitSet everMembers;
    private final BitSet alwaysMembers;

    Version(Life life, Field field, Object value) {
        this.life = life;
        this.field = field;
        this.value = value;
        owners.set(life.owningPlayer());
        everMembers = life.addresses().audience(field);
        alwaysMembers = life.addresses().audience(field);
    }

    public Object value() {
        return value;
    }

    /** Whether this player was entitled to the value at any moment while the server had it. */
    @Override
    public boolean wasVisibleTo(int player) {
        return field.condition() == Condition.GROUP
                ? everMembers.get(player)
                : owners.stream().anyMatch(owner -> life.shows(field, player, owner));
    }

    /** Whether this player was outside the field's group at any moment while the server had the value. */
    public boolean wasKeptFrom(int player) {
        return !alwaysMembers.get(player);
    }

    @Override
    public String toString() {
        return life + "." + field.name();
    }

    void onOwner(int player) {
        owners.set(player);
    }

    void onMembers(BitSet members) {
        everMembers.or(members);
        alwaysMembers.and(members);
    }
}
