package io.throng.simulator.internal.game;

import io.throng.model.Level;
import io.throng.model.RotationAxes;

/** A light actor that ranking keeps out of the foreground. */
public final class Prop extends Subject {
    Prop(int side, Witness witness, Build build) {
        super(side, witness, build);
        weigh(0.5);
        capAt(Level.MIDGROUND);
        moving(RotationAxes.YAW);
        name("sign").at(Level.MIDGROUND);
        number("near");
    }
}
