package io.throng.simulator.internal.game;

import io.throng.model.MorpheusActor;

/** A player's own actor in the neighbouring world. It is no {@link Subject}, because the model covers only the first world. */
public final class Visitor extends MorpheusActor {}
