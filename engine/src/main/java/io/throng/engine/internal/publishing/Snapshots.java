package io.throng.engine.internal.publishing;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.players.PlayerGroup;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.WorldDescription;
import java.util.LinkedHashSet;
import java.util.Set;

/** Writes the whole world for a gateway that attaches, and single actors in the same form. */
public final class Snapshots {
    private final String worldName;
    private final WorldDescription description;
    private final WorldClock clock;
    private final ActorTable actors;

    public Snapshots(String worldName, WorldDescription description, WorldClock clock, ActorTable actors) {
        this.worldName = worldName;
        this.description = description;
        this.clock = clock;
        this.actors = actors;
    }

    /**
     * The world as of the tick just run. The snapshot also spawns and destroys each actor that was destroyed after
     * {@code lastTickSeen} and still has calls to deliver, so that clients can run those calls.
     */
    public DownlinkWriter take(long worldId, int lastTickSeen) {
        var out = new DownlinkWriter();
        out.world(worldId, worldName, description.encode());
        out.tick(clock.tick());
        Set<Connection> authorities = new LinkedHashSet<>();
        actors.allShared().forEach(actor -> {
            if (actor.isAlive() && actor.authority != null) {
                authorities.add(actor.authority);
            } else if (actor.isAlive()) {
                writeSpawn(out, actor);
            } else if (actor.destroyTick > lastTickSeen && actor.isHeld()) {
                writeSpawn(out, actor);
                out.destroy(actor.slot());
            }
        });
        // Each client's actors go oldest first, since that order tells the gateway the client's default viewpoint.
        authorities.stream()
                .flatMap(client -> actors.authoredBy(client).stream())
                .filter(actor -> actor.isAlive() && !actor.isPrivate)
                .forEach(actor -> writeSpawn(out, actor));
        out.boosted(actors.boosts.slots());
        return out;
    }

    static void writeSpawn(DownlinkWriter out, ServerActor actor) {
        int authority = actor.authority == null ? 0 : actor.authority.id();
        ActorValues values = actor.values;
        if (actor.movingIndex >= 0) {
            values = values.copy();
            System.arraycopy(actor.publishedMovement(), 0, values.fields, 0, values.type.movementFields());
        }
        out.spawn(actor.id(), actor.actorClass.id(), authority, ownerId(actor), actor.isHidden(), values);
        writeGroups(out, actor);
    }

    /** Writes the group that each of the actor's group-only properties is addressed to. */
    static void writeGroups(DownlinkWriter out, ServerActor actor) {
        ActorType type = actor.values.type;
        for (int property = 0;
                type.hasGroupValues() && property < type.properties().size();
                property++) {
            if (type.properties().get(property).condition() == Condition.GROUP) {
                out.addressed(actor.slot(), property, PlayerGroup.idOf(actor.handle.groupOfProperty(property)));
            }
        }
    }

    static int ownerId(ServerActor actor) {
        return actor.owningConnection().map(Connection::id).orElse(0);
    }
}
