package io.throng.gateway.internal.packing;

/**
 * How many datagrams a client may get in one round. A round that runs late has more to send the next time, which would
 * make that one later still. So the limit drops whenever a tick goes unpacked, and climbs back while none does.
 */
public final class Strain {
    private static final int UNLIMITED = 64;
    private static final int TICKS_PER_RAISE = 8;

    private int datagrams = UNLIMITED;
    private int ticksOnTime;

    public void onTick(boolean wasLastOnePacked) {
        if (!wasLastOnePacked) {
            datagrams = Math.max(1, datagrams / 4);
            ticksOnTime = 0;
        } else if (++ticksOnTime % TICKS_PER_RAISE == 0) {
            datagrams = Math.min(UNLIMITED, 2 * datagrams);
        }
    }

    int datagrams() {
        return datagrams;
    }
}
