package io.throng.model.internal.patches;

import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The conversions of one member that a client and the server declare differently. The wire always carries the server's shape, so it is
 * the client that converts, in both directions. For an array or a map property they convert one element.
 */
public record Translation(Conversion toClient, Conversion toServer) {
    /**
     * Returns null if the shapes are the same.
     *
     * @throws IllegalArgumentException if no value could travel in a direction that is needed
     */
    static @Nullable Translation between(Shape client, Shape server, boolean needsToClient, boolean needsToServer) {
        return client.equals(server)
                ? null
                : new Translation(plan(server, client, needsToClient), plan(client, server, needsToServer));
    }

    private static Conversion plan(Shape from, Shape to, boolean isNeeded) {
        try {
            return from.isCollection() ? Conversions.betweenElements(from, to) : Conversions.between(from, to);
        } catch (IllegalArgumentException | MalformedException e) {
            String problem = String.valueOf(e.getMessage());
            if (isNeeded) {
                throw new IllegalArgumentException(problem, e);
            }
            return (in, out) -> {
                throw new MalformedException(problem);
            };
        }
    }
}
