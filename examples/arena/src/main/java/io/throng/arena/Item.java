package io.throng.arena;

import io.throng.model.Condition;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;

/** Something that a player carries. It is a private actor, so no other client hears of it. */
public final class Item extends MorpheusActor {
    public static final int MAX_CHARGES = 9;

    public enum Kind {
        /** Restores all health. */
        MEDKIT,
        /** Makes the next hit count double. */
        CLUB
    }

    public final Property<Kind> kind = enumProperty("kind", Kind.MEDKIT).only(Condition.INITIAL_ONLY);
    public final IntProperty charges = intProperty("charges", 0, MAX_CHARGES);

    public Item() {
        ownerOnly();
    }
}
