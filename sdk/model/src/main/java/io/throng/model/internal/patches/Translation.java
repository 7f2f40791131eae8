package io.throng.model.internal.patches;

import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The conversions of one member that a client and the server declare differently. The wire always carries the server's shape, so it is
 * the client that converts, in both directions. For an array or a map property they convert one element.
 *
 * @param merge converts a write to a property, in place of {@code toServer}
 */
public record Translation(Conversion toClient, Conversion toServer, Merge merge) {
    /**
     * Returns null if the shapes are the same.
     *
     * @throws IllegalArgumentException if no value could travel in a direction that is needed
     */
    static @Nullable Translation between(Shape client, Shape server, boolean needsToClient, boolean needsToServer) {
        return client.equals(server) ? null : of(client, server, needsToClient, needsToServer);
    }

    static Translation of(Shape client, Shape server, boolean needsToClient, boolean needsToServer) {
        Conversion toClient = plan(() -> forMember(server, client), needsToClient);
        Conversion toServer = plan(() -> forMember(client, server), needsToServer);
        return new Translation(toClient, toServer, new Merge(converted(client), converted(server), toClient, toServer));
    }

    private static Shape converted(Shape member) {
        return member.isCollection() ? member.element() : member;
    }

    private static Conversion forMember(Shape from, Shape to) {
        return from.isCollection() ? Conversions.betweenElements(from, to) : Conversions.between(from, to);
    }

    /** A conversion that cannot be planned, and is not needed, refuses every value. */
    static Conversion plan(Supplier<Conversion> planner, boolean isNeeded) {
        try {
            return planner.get();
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
