package io.throng.quiz;

import io.throng.model.Fallback;

/** What a contestant wears. Version 2 added the crown and the colour. */
record Outfit(Hat hat, Colour colour) {
    /** An order from a version 1 client has no colour, so the server takes the colour from here. */
    @Fallback
    static final Outfit PLAIN = new Outfit(Hat.NONE, Colour.WHITE);

    enum Hat {
        /** A client shows this in place of any hat that is newer than the client. */
        @Fallback
        NONE,
        CAP,
        TOP_HAT,
        CROWN
    }

    enum Colour {
        @Fallback
        WHITE,
        GOLD,
        PINK
    }
}
