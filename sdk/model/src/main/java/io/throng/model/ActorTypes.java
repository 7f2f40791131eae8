package io.throng.model;

import java.util.function.Supplier;

/** Where a game registers its actor types. */
public interface ActorTypes {
    /**
     * Registers a type under its class's simple name, which is how server and clients match it. The factory is called once for a
     * prototype, so a constructor must do nothing but declare. The factory may return a subclass, which keeps server-only code out
     * of the client.
     */
    <T extends MorpheusActor> ActorTypes add(Class<T> type, Supplier<T> factory);

    /** Registers the player type. Each admitted player gets one actor of this type, under that player's authority. */
    <T extends MorpheusActor> ActorTypes player(Class<T> type, Supplier<T> factory);

    /** Registers the type of the game state: one actor that exists from the start, in everyone's foreground. */
    <T extends MorpheusActor> ActorTypes gameState(Class<T> type, Supplier<T> factory);
}
