package io.throng.engine.internal.world;

import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.types.ActorId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every actor, from its construction to its end. Private ones have slots of their own, which no gateway hears of. */
final class ActorTable {
    final SlotTable shared = new SlotTable(0);

    private final SlotTable hidden = new SlotTable(ActorId.MAX_SLOTS);
    private final GameWorld world;
    private final List<ServerActor> ticking = new ArrayList<>();
    private boolean hasDeadTickers;

    ActorTable(GameWorld world) {
        this.world = world;
    }

    /** Makes an actor with its initial values, which is being set up until {@link #begin}. */
    ServerActor construct(ActorClass actorClass, @Nullable ClientConnection authority) {
        MorpheusActor actor = actorClass.factory().get();
        SlotTable slots = actorClass.type().isPrivate() ? hidden : shared;
        var hosted = new ServerActor(world, slots.nextId(), actorClass, actor, authority);
        ActorAccess access = ActorAccess.get();
        access.host(actor, hosted);
        for (int property = 0; property < actorClass.type().properties().size(); property++) {
            access.bind(actor, property, hosted.values, property);
            access.initialise(actor, property);
        }
        slots.add(hosted);
        world.changes.spawned(hosted);
        world.nearby.onMoved(hosted);
        if (authority != null) {
            authority.authored.add(hosted);
        }
        return hosted;
    }

    void begin(ServerActor hosted) {
        if (hosted.isAlive()) {
            hosted.stage = ServerActor.Stage.PLAYING;
            if (hosted.actorClass.ticks() || hosted.actorClass.isDriven()) {
                ticking.add(hosted);
            }
            world.guard.run(hosted.actor, () -> ActorAccess.get().beginPlay(hosted.actor));
        }
    }

    void tick(double seconds) {
        if (hasDeadTickers) {
            ticking.removeIf(actor -> !actor.isAlive());
            hasDeadTickers = false;
        }
        for (int i = 0, count = ticking.size(); i < count; i++) {
            if (ticking.get(i).isAlive()) {
                world.guard.tick(ticking.get(i).actor, seconds);
            }
        }
    }

    void destroy(ServerActor actor) {
        if (actor.stage == ServerActor.Stage.PLAYING) {
            actor.stage = ServerActor.Stage.ENDING;
            ActorAccess.get().endPlay(actor.actor);
        } else if (actor.stage != ServerActor.Stage.SETTING_UP) {
            return;
        }
        world.persistence.onDestroying(actor);
        actor.ownership.dissolve();
        world.rides.onDestroying(actor);
        world.boosts.remove(actor);
        actor.stage = ServerActor.Stage.DESTROYED;
        hasDeadTickers |= actor.actorClass.ticks() || actor.actorClass.isDriven();
        if (actor.authority != null) {
            actor.authority.authored.remove(actor);
        }
        slotsOf(actor.id()).retire(actor);
        world.changes.destroyed(actor);
        world.nearby.onMoved(actor);
    }

    /** For a stop: ends play for every actor, from the highest slot down. They stay alive, so the game can still read and save their values. */
    void endPlayOfAll() {
        List<ServerActor> playing =
                live().filter(actor -> actor.stage == ServerActor.Stage.PLAYING).toList();
        for (int i = playing.size() - 1; i >= 0; i--) {
            ServerActor actor = playing.get(i);
            if (actor.stage == ServerActor.Stage.PLAYING) {
                actor.stage = ServerActor.Stage.ENDING;
                ActorAccess.get().endPlay(actor.actor);
            }
        }
    }

    void freeSlots() {
        shared.freeSlots();
        hidden.freeSlots();
    }

    @Nullable
    ServerActor findLive(long id) {
        return slotsOf(id).findLive(id);
    }

    int liveCount() {
        return shared.liveCount() + hidden.liveCount();
    }

    Stream<ServerActor> live() {
        return Stream.concat(shared.all(), hidden.all()).filter(ServerActor::isAlive);
    }

    private SlotTable slotsOf(long id) {
        return ActorId.isPrivate(id) ? hidden : shared;
    }
}
