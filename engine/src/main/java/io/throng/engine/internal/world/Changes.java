package io.throng.engine.internal.world;

import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Storage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has happened since the last tick was published. Its cost follows the changes, not the size of the world. */
final class Changes {
    final LaneTable lanes = new LaneTable();

    private final List<ServerActor> spawned = new ArrayList<>();

    private final List<ServerActor> changedBlobs = new ArrayList<>();
    private final Set<ServerActor> reowned = new LinkedHashSet<>();
    private final Set<ServerActor> readdressed = new LinkedHashSet<>();
    private final Set<ServerActor> teleported = new LinkedHashSet<>();
    private final List<Call> multicasts = new ArrayList<>();
    private final List<ServerActor> destroyed = new ArrayList<>();
    private int calls;
    private int publishedTick;

    void spawned(ServerActor actor) {
        if (actor.isPrivate) {
            tellClients(actor);
        } else {
            spawned.add(actor);
        }
    }

    void changed(ServerActor actor, int property) {
        if (actor.isPrivate) {
            tellClients(actor);
            return;
        }
        ActorType type = actor.actorClass.type();
        if (type.storage(property) != Storage.LANES) {
            if (!actor.hasChangedBlob) {
                actor.hasChangedBlob = true;
                changedBlobs.add(actor);
            }
        } else if (actor.row >= 0) {
            // A movement's write may also change what the actor rides on.
            int first = type.start(property);
            lanes.set(
                    actor.row,
                    actor.lanes,
                    first,
                    first == 0 && type.parentLane() >= 0 ? type.lanes() : type.end(property));
        }
    }

    void ownerChanging(ServerActor actor, @Nullable ClientConnection from, @Nullable ClientConnection to) {
        if (!actor.isPrivate) {
            reowned.add(actor);
            return;
        }
        if (from != null) {
            from.outbound.privates().onLosing(actor);
        }
        if (to != null) {
            to.outbound.privates().onChanged(actor);
        }
    }

    void teleported(ServerActor actor) {
        if (!actor.isPrivate) {
            teleported.add(actor);
        }
    }

    void multicast(Call call) {
        multicasts.add(call);
    }

    void readdressed(ServerActor actor) {
        readdressed.add(actor);
    }

    void destroyed(ServerActor actor) {
        if (actor.isPrivate) {
            tellClients(actor);
        } else {
            destroyed.add(actor);
        }
    }

    /** The tick that will publish a change that is made now, whether that is during a tick or between two. */
    int nextTick() {
        return publishedTick + 1;
    }

    /** The place of the next call among this tick's, from 1. */
    int nextOrder() {
        return ++calls;
    }

    /** Writes the changes and forgets them. */
    void drainTo(DownlinkWriter out, int tick, History history, Set<ServerActor> riders) {
        publishedTick = tick;
        out.tick(tick);
        history.begin(tick);
        for (ServerActor actor : spawned) {
            actor.writeSpawn(out);
            actor.markPublished(lanes);
            actor.spawnTick = tick;
            actor.remember(history);
        }
        lanes.drainTo(out, history);
        for (ServerActor actor : changedBlobs) {
            actor.writeChangedBlobs(out);
            actor.hasChangedBlob = false;
        }
        changedBlobs.clear();
        reowned.forEach(actor -> out.owner(ActorId.slot(actor.id()), actor.ownerId()));
        reowned.clear();
        riders.forEach(actor -> actor.remember(history));
        for (ServerActor actor : teleported) {
            out.teleport(ActorId.slot(actor.id()));
            history.markJump(actor);
        }
        teleported.clear();
        readdressed.forEach(actor -> actor.writeGroups(out));
        readdressed.clear();
        multicasts.forEach(out::call);
        for (ServerActor actor : destroyed) {
            out.destroy(ActorId.slot(actor.id()));
            actor.publishedGoneAt = tick;
            lanes.remove(actor.row);
            actor.row = -1;
        }
        spawned.clear();
        multicasts.clear();
        destroyed.clear();
        calls = 0;
    }

    private static void tellClients(ServerActor actor) {
        actor.clients().forEach(client -> client.outbound.privates().onChanged(actor));
    }
}
