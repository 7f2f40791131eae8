package io.throng.model;

/**
 * The means to answer one call of a {@link ServerRequest}. Use it once, on the game's thread; a second use throws. It does nothing if
 * the caller has gone, or has been told after 30 s that there is {@link CallRefusal#NO_ANSWER no answer}.
 */
public interface Reply<A> {
    /** @throws IllegalArgumentException if the answer holds a null or a NaN, or is too large. The call is then still unanswered. */
    void send(A answer);

    /** Fails the call as {@link CallRefusal#VETOED}. To give the player a reason, put it in an answer instead. */
    void refuse();
}
