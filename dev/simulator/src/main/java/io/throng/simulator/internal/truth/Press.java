package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.Pedals;

/** One input that the game has given a kart. */
public final class Press {
    /** How many inputs a client numbers in one poll, at most. */
    private static final int MAX_PER_POLL = 8;

    public final Pedals pedals;
    public final int side;
    public final Life kart;

    /** The kart's count of those when the input was given. */
    public final int handovers;

    /** Its side's spell as the driver when the input was given, as far as the server was concerned. */
    public final int spell;

    /** How many numbered inputs can have carried it, less those that the server has applied. */
    public int usesLeft = MAX_PER_POLL;

    /** False for one that was forged with a number out of sequence. */
    public boolean isInSequence = true;

    /** A forged one claims to be from whichever spell it arrives in. */
    public boolean isForged;

    Press(Pedals pedals, int side, Life kart) {
        this.pedals = pedals;
        this.side = side;
        this.kart = kart;
        handovers = kart.handovers();
        spell = kart.spellOf(side) - (kart.addressee() == side ? 0 : 1);
    }

    @Override
    public String toString() {
        return "input " + pedals.serial() + " (for " + kart + " from " + Truth.nameOf(side) + ")";
    }
}
