package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.Pedals;

/** One input that the game has given a kart. */
public final class Input {
    /** How many inputs a client numbers in one poll, at most. */
    private static final int MAX_PER_POLL = 8;

    public final Pedals pedals;
    public final int side;
    public final Life kart;

    /** The kart's {@link Life#handovers} when the input was given. */
    public final int handovers;

    /** The sender's {@link Life#periodOf period} as the driver when the input was given, as the server counted it. */
    public final int period;

    /** How many numbered inputs can have carried it, less those that the server has applied. */
    public int usesLeft = MAX_PER_POLL;

    /** False for one that was forged with a number out of sequence. */
    public boolean isInSequence = true;

    /** A forged input claims to belong to whichever period of ownership it arrives in. */
    public boolean isForged;

    Input(Pedals pedals, int side, Life kart) {
        this.pedals = pedals;
        this.side = side;
        this.kart = kart;
        handovers = kart.handovers();
        period = kart.periodOf(side) - (kart.addressee() == side ? 0 : 1);
    }

    @Override
    public String toString() {
        return "input " + pedals.serial() + " (for " + kart + " from " + Truth.nameOf(side) + ")";
    }
}
