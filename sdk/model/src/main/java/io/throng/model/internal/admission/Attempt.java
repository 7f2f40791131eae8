package io.throng.model.internal.admission;

/**
 * One try by a client to reach the engine through some gateway.
 *
 * @param clientKey a random number that is the same in all of one client's attempts, so that someone who has only the client's
 *     token cannot take over its connection
 * @param number rises with each attempt, so that the engine can reject an attempt that a later one has replaced
 * @param mustResume whether the client already holds a world, and so must resume its connection and cannot start a new one
 * @param capabilities the optional parts of the protocol that the client offers; once the gateway forwards the attempt, only the
 *     parts that the gateway supports too
 */
public record Attempt(long clientKey, int number, boolean mustResume, int capabilities) {
    /** The attempt of a client that never retries or resumes. */
    public static final Attempt ONLY = new Attempt(0, 0, false, 0);

    public boolean follows(Attempt earlier) {
        return isBySameClientAs(earlier) && number > earlier.number;
    }

    public boolean isBySameClientAs(Attempt other) {
        return clientKey != 0 && clientKey == other.clientKey;
    }
}
