package io.throng.model.internal.hosting;

import io.throng.model.internal.types.ActorType;
import java.util.List;

/**
 * Everything that an actor's class declares. Only the type is sent to gateways and clients.
 *
 * @param serverOnly the layout of the server-only properties
 * @param timers the names of the named timers
 * @param properties the rules of the type's properties, and then those of the server-only ones
 * @param hasChangeCallbacks whether any property has one
 * @param isRewindable whether the engine keeps the last second of its movement
 */
public record Declaration(
        ActorType type,
        ActorType serverOnly,
        List<String> timers,
        boolean hasChangeCallbacks,
        boolean isRewindable,
        List<PropertyRules> properties,
        List<RpcRules> rpcs) {

    /** @param targets the target class of each reference in the value, or in one element of an array */
    public record PropertyRules(boolean isPersistent, List<Class<?>> targets) {}

    /**
     * @param callsPerSecond the limit for each client, or 0 for the default
     * @param maxRewindSeconds how old a caller's view time may be, or 0 for any
     * @param radiusMetres how far a multicast reaches, if it is one to a radius
     */
    public record RpcRules(double callsPerSecond, double maxRewindSeconds, double radiusMetres) {}
}
