package io.throng.simulator.internal.game;

import io.throng.model.Level;
import io.throng.model.RotationAxes;

/** An actor that ranking leaves in the background. */
public final class Litter extends Subject {
    Litter(int side, Witness witness, Build build) {
        super(side, witness, build);
        capAt(Level.BACKGROUND);
        moving(RotationAxes.YAW);
        name("brand").at(Level.BACKGROUND);
        number("middle").at(Level.MIDGROUND);
    }
}
