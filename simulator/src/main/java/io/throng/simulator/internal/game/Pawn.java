package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.RotationAxes;

/** A player's own actor. */
public final class Pawn extends Subject {
    Pawn(int side, Witness witness) {
        super(side, witness);
        moving(RotationAxes.YAW).byClient();
        number("aim").at(Level.BACKGROUND).byClient().forbidding(value -> (Integer) value % 8 == 1);
        real("lean").at(Level.MIDGROUND).byClient();
        text("status").byClient();
        numbers("hotbar").byClient();
        number("health").at(Level.MIDGROUND);
        number("ammunition").only(Condition.OWNER_ONLY);
    }
}
