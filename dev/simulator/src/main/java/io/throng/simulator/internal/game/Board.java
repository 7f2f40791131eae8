package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Level;

/** The game state. */
public final class Board extends Subject {
    Board(int side, Witness witness, Build build) {
        super(side, witness, build);
        holdAt(Level.FOREGROUND);
        number("score");
        texts("leaders");
        dossiersByName("suspects");
        dossier("wanted");
        textsByNumber("codes").only(Condition.GROUP);
        text("briefing").only(Condition.GROUP);
        texts("targets").only(Condition.GROUP);
        number("funds").only(Condition.GROUP);
        callsGroups();
    }
}
