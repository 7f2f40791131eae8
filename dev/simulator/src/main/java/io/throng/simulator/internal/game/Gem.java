package io.throng.simulator.internal.game;

/** A private actor. */
public final class Gem extends Subject {
    Gem(int side, Witness witness, Build build) {
        super(side, witness, build);
        makePrivate();
        number("carats");
        text("origin");
        numbers("facets");
        textsByNumber("flaws");
        dossier("provenance");
        text("engraving").byClient();
    }
}
