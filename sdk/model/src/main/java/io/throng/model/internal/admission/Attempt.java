package io.throng.model.internal.admission;

/**
 * One try by a client to reach the engine through some gateway.
 *
 * @param clientKey random, and the same in all of one client's attempts, so that its token alone cannot take its place
 * @param number rises with each attempt, which fences the earlier ones
 * @param mustResume whether the client holds a world, and so can only carry on with the connection that it had
 * @param capabilities the optional parts of the protocol that the client offers; past the gateway, those that both have
 */
public record Attempt(long clientKey, int number, boolean mustResume, int capabilities) {
    /** For a client that never makes another. */
    public static final Attempt ONLY = new Attempt(0, 0, false, 0);

    public boolean follows(Attempt earlier) {
        return isBySameClientAs(earlier) && number > earlier.number;
    }

    public boolean isBySameClientAs(Attempt other) {
        return clientKey != 0 && clientKey == other.clientKey;
    }
}
