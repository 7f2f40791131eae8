package io.throng.simulator.internal.game;

import io.throng.model.Level;

/** The game state. */
public final class Board extends Subject {
    Board(int side, Witness witness) {
        super(side, witness);
        holdAt(Level.FOREGROUND);
        number("score");
        texts("leaders");
    }
}
