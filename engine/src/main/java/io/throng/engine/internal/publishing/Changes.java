package io.throng.engine.internal.publishing;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.actors.ActorListener;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.History;
import io.throng.engine.internal.actors.MoveBuffer;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.ArrayListUtil;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** What has happened since the last tick was published. Its cost follows the changes, not the size of the world. */
public final class Changes implements ActorListener {
    private final WorldClock clock;
    private final long tickNs;
    private final History history;
    private final FieldTable fields = new FieldTable();

    /** By slot. */
    private @Nullable PublishedActor[] published = {};

    private int[] publishedBoosts = {};
    private int publishedTick;
    private long spawnsPublished;

    private final List<ServerActor> spawned = new ArrayList<>();

    /** The actors of which something other than their fields may have changed. */
    private final Set<ServerActor> changed = new LinkedHashSet<>();

    private final List<Call> multicasts = new ArrayList<>();
    private final List<ServerActor> destroyed = new ArrayList<>();

    // The actors that may have moves left to publish, and for each the last tick whose pose a new move has set.
    private final ArrayList<ServerActor> moving = new ArrayList<>();
    private final IntArrayList playedTicks = new IntArrayList();

    public Changes(WorldClock clock, History history) {
        this.clock = clock;
        this.history = history;
        tickNs = 1_000_000_000L / clock.tickHz();
    }

    @Override
    public void onSpawned(ServerActor actor) {
        if (actor.isPrivate) {
            tellClients(actor);
        } else {
            spawned.add(actor);
        }
    }

    @Override
    public void onWritten(ServerActor actor, int property) {
        if (actor.isPrivate) {
            tellClients(actor);
            return;
        }
        ActorType type = actor.actorClass.type();
        if (type.storage(property) != Storage.FIELDS) {
            changed.add(actor);
        } else if (actor.row >= 0) {
            fields.set(actor.row, actor.fields, type.start(property), type.end(property));
            if (type.anglesField() >= 0 && type.start(property) == 0) {
                repeatAngles(actor);
            }
        }
    }

    @Override
    public void onMoved(ServerActor actor, MoveTime time) {
        if (time.stamp() == MoveTime.NO_STAMP || actor.row < 0) {
            onReplaced(actor);
            return;
        }
        MoveBuffer moves = actor.moves;
        if (moves == null) {
            int[] pose = new int[actor.values.type.movementFields()];
            Arrays.setAll(pose, field -> fields.get(actor.row, field));
            moves = new MoveBuffer(pose, pose.length, tickNs);
            actor.moves = moves;
        }
        moves.add(actor.fields, time, clock.inputNs(), clock.tickDueNs());
        // The next tick's pose is worked out now, while the actor is in the CPU's cache. The tick then need not visit
        // it.
        play(actor, clock.tickDueNs() + tickNs);
        if (actor.movingIndex < 0) {
            actor.movingIndex = moving.size();
            moving.add(actor);
            playedTicks.addInt(0);
        }
        playedTicks.setInt(actor.movingIndex, clock.nextTick());
    }

    /**
     * This is published on the next tick, and drops the client's moves that are waiting. So gateways never see a pose with the wrong
     * parent, and their chains of parents are always the engine's.
     */
    @Override
    public void onReplaced(ServerActor actor) {
        if (actor.moves != null) {
            actor.moves.skipTo(actor.fields);
        }
        if (actor.isPrivate) {
            tellClients(actor);
        } else if (actor.row >= 0) {
            ActorType type = actor.values.type;
            if (type.teleportsField() >= 0
                    && fields.get(actor.row, type.teleportsField()) != actor.values.teleports()) {
                history.onTeleported(actor);
            }
            fields.set(actor.row, actor.fields, 0, type.fields(Level.BACKGROUND));
            repeatAngles(actor);
        }
    }

    @Override
    public void onOwnerChanging(ServerActor actor, @Nullable Connection from, @Nullable Connection to) {
        if (!actor.isPrivate) {
            changed.add(actor);
            if (from != null) {
                ClientConnection.of(from).outbound.onLosing(actor);
            }
            return;
        }
        if (from != null) {
            ClientConnection.of(from).outbound.privates().onLosing(actor);
        }
        if (to != null) {
            ClientConnection.of(to).outbound.privates().onChanged(actor);
        }
    }

    /**
     * Tells the driving client that a new period of ownership has begun. A client that loses an actor and quickly gets
     * it back might otherwise never notice, and would keep using its old input.
     */
    @Override
    public void onHandedOver(ServerActor actor) {
        Connection driver = actor.client();
        if (actor.actorClass.isDriven() && actor.authority == null && driver != null) {
            ClientConnection.of(driver)
                    .outbound
                    .add(Messages.DRIVE_PERIOD, actor, Messages.drivePeriod(actor.id(), clock.nextTick()));
        }
    }

    @Override
    public void onHidden(ServerActor actor) {
        changed.add(actor);
        if (!actor.isHidden() && actor.moves != null) {
            // The jitter buffer still holds moves from while the actor was hidden.
            onReplaced(actor);
        }
    }

    public void onMulticast(Call call) {
        multicasts.add(call);
    }

    /** Whether this tick has destroyed an actor whose calls may have to be sent again. */
    public boolean hasDestroyedHeldActor() {
        return !destroyed.isEmpty() && destroyed.stream().anyMatch(ServerActor::isHeld);
    }

    /** One of the actor's properties is now addressed to a different group. */
    public void onReaddressed(ServerActor actor) {
        changed.add(actor);
    }

    @Override
    public void onDestroyed(ServerActor actor) {
        if (actor.isPrivate) {
            tellClients(actor);
        } else {
            destroyed.add(actor);
            if (actor.moves != null) {
                // Clients are given the actor's last pose before it goes.
                onReplaced(actor);
            }
        }
    }

    /** Prefetches what a write to this actor will need. See {@link Prefetch}. */
    public long prefetch(ServerActor actor) {
        return fields.prefetch(Math.max(0, actor.row)) + (actor.moves == null ? 0 : actor.moves.prefetch());
    }

    /** As {@link #prefetch}, for what lies one reference further on. */
    public long prefetchMoves(ServerActor actor) {
        return (actor.moves == null || actor.movingIndex < 0)
                ? 0
                : actor.moves.prefetchMoves() + playedTicks.getInt(actor.movingIndex);
    }

    /** Writes the changes and forgets them. */
    public void drainTo(DownlinkWriter out, ActorTable actors) {
        int tick = clock.tick();
        out.tick(tick);
        publishedTick = tick;
        history.begin(tick);
        for (int i = 0; i < spawned.size(); i++) {
            ServerActor actor = spawned.get(i);
            repeatAngles(actor);
            publish(out, actor);
        }
        playMoves(tick);
        fields.drainTo(out, history);
        if (!changed.isEmpty()) {
            changed.forEach(actor -> publishChanges(out, actor));
        }
        if (!actors.rides.riders().isEmpty()) {
            actors.rides.riders().forEach(history::record);
        }
        history.end();

        for (int i = 0; i < multicasts.size(); i++) {
            out.call(multicasts.get(i));
        }
        for (int i = 0; i < destroyed.size(); i++) {
            ServerActor actor = destroyed.get(i);
            out.destroy(actor.slot());
            markGone(actor);
        }
        if (actors.boosts.takeChange()) {
            publishedBoosts = actors.boosts.slots();
            out.boosted(publishedBoosts);
        }
        spawned.clear();
        changed.clear();
        multicasts.clear();
        destroyed.clear();
    }

    PublishedWorld published() {
        return new PublishedWorld(publishedTick, published.clone(), fields.copy(), publishedBoosts);
    }

    /** Plays on the moves of the actors that have had no new one since the last tick. */
    private void playMoves(int tick) {
        for (int i = moving.size() - 1; i >= 0; i--) {
            if (playedTicks.getInt(i) == tick) {
                continue;
            }
            ServerActor actor = moving.get(i);
            if (requireNonNull(actor.moves).isPlaying()) {
                play(actor, clock.tickDueNs());
            } else {
                moving.get(moving.size() - 1).movingIndex = i;
                actor.movingIndex = -1;
                ArrayListUtil.fastUnorderedRemove(moving, i);
                playedTicks.fastUnorderedRemove(i);
            }
        }
    }

    private void play(ServerActor actor, long dueNs) {
        MoveBuffer moves = requireNonNull(actor.moves);
        moves.playTo(dueNs);
        fields.set(actor.row, moves.pose(), 0, actor.values.type.movementFields());
        repeatAngles(actor);
    }

    /** Copies the published angles to the fields that carry them unrounded, if the type has those. */
    private void repeatAngles(ServerActor actor) {
        ActorType type = actor.actorClass.type();
        int first = type.anglesField();
        if (first >= 0) {
            int count = type.movementFields() - ActorType.YAW;
            System.arraycopy(actor.publishedMovement(), ActorType.YAW, actor.fields, first, count);
            if (actor.row >= 0) {
                fields.set(actor.row, actor.fields, first, first + count);
            }
        }
    }

    private void publishChanges(DownlinkWriter out, ServerActor actor) {
        PublishedActor before = requireNonNull(published[actor.slot()]);
        var now = PublishedActor.of(actor, before.order(), before);
        now.writeChanges(out, before);
        published[actor.slot()] = now;
    }

    private void publish(DownlinkWriter out, ServerActor actor) {
        ActorValues values = actor.values;
        int movementFields = values.type.movementFields();
        actor.row = fields.add(
                actor.slot(), actor.fields, movementFields > 0, actor.actorClass.isRewindable() ? movementFields : 0);
        actor.spawnTick = clock.tick();
        published = actor.slot() < published.length
                ? published
                : Arrays.copyOf(published, actor.slot() + actor.slot() / 4 + 16);
        var spawn = PublishedActor.of(actor, spawnsPublished++, null);
        published[actor.slot()] = spawn;
        spawn.writeSpawn(out, actor.fields);
        history.record(actor);
    }

    private void markGone(ServerActor actor) {
        fields.remove(actor.row);
        actor.row = -1;
        actor.destroyTick = clock.tick();
        published[actor.slot()] = null;
    }

    private static void tellClients(ServerActor actor) {
        actor.clients()
                .forEach(client ->
                        ClientConnection.of(client).outbound.privates().onChanged(actor));
    }
}
