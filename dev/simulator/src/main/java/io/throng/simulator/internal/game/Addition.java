package io.throng.simulator.internal.game;

import io.throng.model.MorpheusActor;

/** The type that only some {@link Build builds} have. None is ever spawned. */
final class Addition extends MorpheusActor {}
