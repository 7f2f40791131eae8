package io.throng.client;

/**
 * Figures for the last whole second of a client's link, for a debug overlay. Rates are of what the client receives.
 *
 * @param loss the share of the gateway's packets that did not arrive, from 0 to 1
 * @param eventKbps spawns, destroys, changes of level, strings and arrays
 * @param totalKbps everything, with calls, transfers and all headers
 */
public record LinkStats(
        double roundTripMs,
        double loss,
        double foregroundKbps,
        double midgroundKbps,
        double backgroundKbps,
        double eventKbps,
        double totalKbps) {}
