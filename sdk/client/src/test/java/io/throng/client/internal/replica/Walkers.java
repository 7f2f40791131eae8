package io.throng.client.internal.replica;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.state.ActorCodecs;

/** A world on the standard profile whose only type has a position and a yaw. */
public final class Walkers {
    public static final class Walker extends MorpheusActor {
        final Movement movement = movement();
    }

    public static final WorldDescription WORLD = new WorldDescription(
            Profile.STANDARD.settings(),
            TransferSettings.DEFAULT,
            ActorClasses.of(types -> types.add(Walker.class, Walker::new)).types());
    static final ActorCodecs CODECS = new ActorCodecs(WORLD);

    private Walkers() {}

    /** A walker at the origin, in the background. */
    public static ReplicaActor inSlot(int slot) {
        return new ReplicaActor(ActorId.of(slot, 1), 0, WORLD.types().get(0));
    }

    /** Gives a walker a sample, to the nearest centimetre and 256th of a turn. */
    public static void move(ReplicaActor walker, int tick, double x, double yaw) {
        show(walker, tick, x, yaw, 0);
    }

    private static void show(ReplicaActor walker, int tick, double x, double yaw, int teleports) {
        int[] row = {
            (int) Math.round(x * 100),
            0,
            0,
            (int) Math.round(yaw / 360 * 256) & 255,
            walker.values().teleports() + teleports
        };
        walker.show(CODECS.of(Level.FOREGROUND)[0], tick, row, 0);
    }

    public static void teleport(ReplicaActor walker, int tick, double x) {
        show(walker, tick, x, 0, 1);
    }
}
