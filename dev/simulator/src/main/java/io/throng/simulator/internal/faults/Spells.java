package io.throng.simulator.internal.faults;

import java.util.random.RandomGenerator;

/** How long an outage lasts. */
final class Spells {
    private Spells() {}

    /** Most heal unnoticed. One in ten outlasts every timeout. */
    static int outageMs(RandomGenerator random) {
        return random.nextInt(10) == 0
                ? random.nextInt(9000, 18_000)
                : random.nextInt(20, random.nextBoolean() ? 400 : 2500);
    }
}
