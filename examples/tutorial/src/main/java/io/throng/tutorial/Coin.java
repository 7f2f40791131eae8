package io.throng.tutorial;

import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;

public final class Coin extends MorpheusActor {
    final Movement movement = movement();
    final IntProperty worth = intProperty("worth", 1, 10).level(Level.MIDGROUND);
}
