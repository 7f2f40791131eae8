package io.throng.model.internal.hosting;

import io.throng.model.MorpheusActor;
import io.throng.model.internal.types.ActorType;
import java.util.List;
import java.util.function.Supplier;

/**
 * A registered actor class.
 *
 * @param id its index among the game's types
 * @param ticks whether the class overrides the tick hook; classes that do not cost nothing on a tick
 * @param isWatched whether the class has a change or level callback; classes with neither cost nothing on an update
 */
public record ActorClass(
        int id,
        Class<? extends MorpheusActor> javaClass,
        Supplier<? extends MorpheusActor> factory,
        ActorHandle prototype,
        ActorType type,
        boolean ticks,
        boolean isWatched,
        boolean isDriven,
        boolean isRewindable,
        List<Declaration.PropertyRules> properties,
        List<Declaration.RpcRules> rpcs) {}
