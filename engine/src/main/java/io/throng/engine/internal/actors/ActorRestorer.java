package io.throng.engine.internal.actors;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.journal.Schema;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.Upgrade;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills an empty table with the actors of a world's image, which {@link ActorJournal} wrote. No hook of the game's runs. */
public final class ActorRestorer {
    /** What the actors refer to in the engine's other parts. */
    public interface Surroundings {
        /** Null for 0, and for a connection that is gone. */
        @Nullable
        Connection connection(int id);

        Group readGroup(BitReader in);

        /** The actor has its values. {@code old} has them as the old engine's shared and server-only layouts held them. */
        void onValues(ServerActor actor, Schema.Type oldType, List<ActorValues> old);
    }

    /** @param rest the unread part of the actor's record */
    private record Saved(long id, long spawnOrder, BitReader rest) {}

    private record Owned(
            ServerActor actor, long owner, @Nullable Connection connection, int sinceTick) {}

    private final ActorTable actors;
    private final WorldImage image;
    private final Upgrade upgrade;
    private final Surroundings surroundings;
    private final List<Owned> restored = new ArrayList<>();

    public ActorRestorer(ActorTable actors, WorldImage image, Upgrade upgrade, Surroundings surroundings) {
        this.actors = actors;
        this.image = image;
        this.upgrade = upgrade;
        this.surroundings = surroundings;
    }

    /**
     * Returns the live actors, oldest first.
     *
     * @throws SetupException if this build cannot hold one of them
     */
    public List<ServerActor> restore() {
        List<Saved> all = new ArrayList<>();
        image.forEach(Section.ACTOR, (slot, in) -> {
            long id = in.readLong();
            actors.retireId(id);
            if (in.readBit()) {
                all.add(new Saved(id, in.readLong(), in));
            }
        });
        all.sort(Comparator.comparingLong(Saved::spawnOrder));
        all.forEach(this::restoreActor);
        List<ServerActor> live = new ArrayList<>();
        for (Owned each : restored) {
            ServerActor owner = each.owner == 0 ? null : actors.findLive(each.owner);
            each.actor.ownership.restore(owner == null ? null : owner.ownership, each.connection, each.sinceTick);
            if (each.actor.isAlive()) {
                live.add(each.actor);
            }
        }
        actors.resume(live);
        for (ServerActor actor : live) {
            if (actor.actorClass.isDriven()) {
                actor.handle.drive().resumeAfter(image.row(actor.slot())[2]);
            }
        }
        return live;
    }

    private void restoreActor(Saved saved) {
        BitReader in = saved.rest;
        int oldType = in.readVarint();
        Upgrade.Match match = upgrade.of(oldType);
        boolean isAlive = in.readBit();
        if (match == null) {
            if (isAlive) {
                throw new SetupException("the world has actors of the type "
                        + upgrade.old.types().get(oldType).shared().name()
                        + ", which the new build does not declare; keep the type until they are gone");
            }
            return;
        }
        ServerActor actor = actors.place(saved.id, match.next(), surroundings.connection(in.readVarint()));
        actor.spawnOrder = saved.spawnOrder;
        actor.beginOrder = in.readLong();
        actor.isHidden = in.readBit();
        actor.destroyTick = in.readVarint();
        restored.add(new Owned(actor, in.readLong(), surroundings.connection(in.readVarint()), in.readVarint()));
        restoreValues(actor, match, isAlive);
        restoreGroups(actor, match.old().shared(), in);
        restoreTimers(actor, match.old(), in);
        restoreDrive(actor, match.old().shared(), in);
        actors.restoreStage(actor, isAlive);
    }

    private void restoreValues(ServerActor actor, Upgrade.Match match, boolean isAlive) {
        List<ActorValues> old = List.of(
                new ActorValues(match.old().shared()),
                new ActorValues(match.old().serverOnly()));
        int[] row = image.row(actor.slot());
        actor.lastWrite = row[0];
        actor.corrections = row[1];
        int at = ActorJournal.FIRST_FIELD;
        for (ActorValues values : old) {
            System.arraycopy(row, at, values.fields, 0, values.fields.length);
            at += values.fields.length;
        }
        if (at < row.length && actor.values.type.movementFields() > 0) {
            actor.handle.setExactPosition(exact(row, at), exact(row, at + 2), exact(row, at + 4));
        }
        for (byte[] patch : image.parts(Section.VALUES, actor.slot())) {
            var in = new BitReader().wrap(patch);
            old.forEach(values -> values.readPatch(in));
        }
        for (int pair = 0; pair < match.migrations().size(); pair++) {
            copyValues(actor, match.migrations().get(pair), old.get(pair / 2), pair % 2 == 1, isAlive);
        }
        if (isAlive && old.get(0).parentKey() != actor.values.parentKey()) {
            throw new SetupException(actor.actor
                    + " is riding on another actor, but its movement is not attachable() in the new build; keep that");
        }
        surroundings.onValues(actor, match.old(), old);
    }

    /** A destroyed actor is kept only for the calls that are still on their way, so it can do without a value that does not fit. */
    private static void copyValues(
            ServerActor actor, TypeMigration migration, ActorValues old, boolean isServerOnly, boolean isAlive) {
        ActorValues next = isServerOnly ? actor.serverValues : actor.values;
        int first = isServerOnly ? actor.values.type.properties().size() : 0;
        for (int property = 0; property < next.type.properties().size(); property++) {
            try {
                if (migration.hasSource(property)) {
                    migration.copy(old, next, property);
                    // A record's constructor may refuse what its shape allows.
                    actor.handle.validate(first + property, next);
                }
            } catch (MalformedException e) {
                if (isAlive) {
                    throw new SetupException(
                            "the new build cannot hold the value of " + actor.actor + "."
                                    + next.type.properties().get(property).name() + ": " + e.getMessage()
                                    + "; widen the declaration, or give it another name",
                            e);
                }
            }
        }
    }

    private void restoreGroups(ServerActor actor, ActorType old, BitReader in) {
        ActorType next = actor.values.type;
        for (PropertyDescription property : old.properties()) {
            Group group = in.readBit() ? surroundings.readGroup(in) : null;
            int index = group == null ? -1 : next.property(property.name());
            if (group != null && index >= 0 && next.properties().get(index).condition() == Condition.GROUP) {
                actor.handle.addressProperty(index, group);
            }
        }
        for (RpcDescription rpc : old.rpcs()) {
            Group group = in.readBit() ? surroundings.readGroup(in) : null;
            int index = group == null ? -1 : next.rpc(rpc.name());
            if (group != null && index >= 0 && next.rpcs().get(index).kind() == RpcDescription.Kind.GROUP) {
                actor.handle.addressRpc(index, group);
            }
        }
    }

    private static void restoreTimers(ServerActor actor, Schema.Type old, BitReader in) {
        for (String name : old.timers()) {
            Timers.Setting setting =
                    in.readBit() ? new Timers.Setting(in.readLong(), in.readLong(), in.readLong()) : null;
            int index = actor.actorClass.timers().indexOf(name);
            if (setting != null && index >= 0) {
                actor.handle.restoreTimer(index, setting);
            }
        }
    }

    private static void restoreDrive(ServerActor actor, ActorType old, BitReader in) {
        Shape before = old.driveInput();
        Shape now = actor.values.type.driveInput();
        try {
            if (before != null && now != null) {
                actor.handle.drive().restoreInput(TypeMigration.convert(before, now, in.readBlob()));
            }
        } catch (MalformedException e) {
            throw new SetupException(
                    "the new build cannot hold the input of " + actor.actor + ".drive: " + e.getMessage(), e);
        }
    }

    private static double exact(int[] row, int at) {
        return Double.longBitsToDouble((long) row[at + 1] << Integer.SIZE | Integer.toUnsignedLong(row[at]));
    }
}
