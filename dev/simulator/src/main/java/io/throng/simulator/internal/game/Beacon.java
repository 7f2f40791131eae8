package io.throng.simulator.internal.game;

import io.throng.model.Level;

/** An actor without a position, which its type holds in the midground. */
public final class Beacon extends Subject {
    Beacon(int side, Witness witness, Build build) {
        super(side, witness, build);
        holdAt(Level.MIDGROUND);
        number("far").at(Level.BACKGROUND);
        wide("middle").at(Level.MIDGROUND);
        text("label");
        name("name").at(Level.MIDGROUND);
    }
}
