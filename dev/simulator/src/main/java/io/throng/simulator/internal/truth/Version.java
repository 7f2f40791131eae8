package io.throng.simulator.internal.truth;

import io.throng.model.Condition;
import io.throng.simulator.internal.game.Variable;
import java.util.BitSet;

/** One value that a variable has had on the server, and who owned the actor or was in the variable's group meanwhile. */
public final class Version implements Secret {
    private final Life life;
    private final Variable variable;
    private final Object value;
    private final BitSet owners = new BitSet();
    private final BitSet everMembers;
    private final BitSet alwaysMembers;

    /** The number of ticks that had ended when the server got it. */
    final int tick;

    /** Whether the server had it, with the actor not hidden, in a tick that did not end with the actor hidden. */
    private boolean isPublished;

    Version(Life life, Variable variable, Object value, int tick) {
        this.tick = tick;
        this.life = life;
        this.variable = variable;
        this.value = value;
        owners.set(life.owningPlayer());
        everMembers = life.addresses().audience(variable);
        alwaysMembers = life.addresses().audience(variable);
    }

    public Object value() {
        return value;
    }

    /** Whether this player was entitled to the value at any moment while the server had it. */
    @Override
    public boolean wasVisibleTo(int player) {
        if (!isPublished && player != life.authority() && !owners.get(player)) {
            return false;
        }
        return variable.condition() == Condition.GROUP
                ? everMembers.get(player)
                : owners.stream().anyMatch(owner -> life.shows(variable, player, owner));
    }

    /** Whether this player was outside the variable's group at any moment while the server had the value. */
    public boolean wasKeptFrom(int player) {
        return !alwaysMembers.get(player);
    }

    @Override
    public String toString() {
        return life + "." + variable.name();
    }

    public boolean isPublished() {
        return isPublished;
    }

    void onTickEnd() {
        isPublished |= !life.isHidden();
    }

    void onOwner(int player) {
        owners.set(player);
    }

    void onMembers(BitSet members) {
        everMembers.or(members);
        alwaysMembers.and(members);
    }
}
