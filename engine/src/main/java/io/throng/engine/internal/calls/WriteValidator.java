package io.throng.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.publishing.Changes;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.util.BitSet;
import java.util.List;

/** Checks a client's write to its actor's properties, and either stores the values or corrects the client. */
public final class WriteValidator {
    private final WorldClock clock;
    private final ActorTable actors;
    private final MoveValidator moves;
    private final Changes changes;
    private final GameGuard guard;
    private final Counters counters;
    private final ActorValues[] proposedByType;
    private final BitSet present = new BitSet();
    private final MoveTime moveTime = new MoveTime(MoveTime.NO_STAMP, MoveTime.NOT_CHOSEN, Double.NaN);

    public WriteValidator(
            List<ActorType> types,
            WorldClock clock,
            ActorTable actors,
            Changes changes,
            GameGuard guard,
            Counters counters) {
        this.clock = clock;
        this.actors = actors;
        moves = new MoveValidator(clock, actors, guard);
        this.changes = changes;
        this.guard = guard;
        this.counters = counters;
        proposedByType = types.stream().map(ActorValues::new).toArray(ActorValues[]::new);
    }

    /**
     * Prefetches what writes to these actors will need. Each loop follows one more reference for all the actors, so
     * that their cache misses overlap. See {@link Prefetch}.
     */
    void prefetch(List<ServerActor> expected) {
        long prefetched = 0;
        for (int i = 0; i < expected.size(); i++) {
            ServerActor actor = expected.get(i);
            prefetched += (long) actor.fields.length
                    + actor.values.blobs.length
                    + changes.prefetch(actor)
                    + (actors.findLive(actor.id()) == null ? 0 : 1);
        }
        for (int i = 0; i < expected.size(); i++) {
            prefetched += expected.get(i).handle.prefetch() + changes.prefetchMoves(expected.get(i));
        }
        Prefetch.keep(prefetched);
    }

    void onWrite(ClientConnection client, BitReader in) {
        ServerActor target = actors.findLive(ActorId.read(in));
        int number = in.readVarint();
        int correctionsSeen = in.readVarint();
        if (target != null && !client.equals(target.authority)) {
            counters.add(GameCounter.WRITES_WITHOUT_AUTHORITY);
            return;
        }
        if (target == null || number - target.lastWrite <= 0 || correctionsSeen != target.corrections) {
            counters.add(EngineCounter.WRITES_STALE);
            return;
        }
        ActorValues proposed = proposedByType[target.actorClass.id()];
        proposed.copyMovement(target.values);
        if (proposed.type.parentField() >= 0) {
            proposed.fields[proposed.type.parentField()] = 0;
        }
        proposed.read(in, present);
        target.lastWrite = number;
        actors.journal.onRowChanged(target);
        client.lastWritten = target;
        for (int property = present.nextSetBit(0); property >= 0; property = present.nextSetBit(property + 1)) {
            if (proposed.type.isPartOfMovement(property) || !isValid(target, property, proposed)) {
                continue;
            }
            boolean isAllowed = proposed.type.properties().get(property).isMovement()
                    ? moves.onMove(
                            client, target, proposed, moveTime.read(in, hasParent(proposed.type), clock.seconds()))
                    : store(target, property, proposed);
            if (!target.isAlive()) {
                return;
            }
            if (!isAllowed) {
                counters.add(EngineCounter.WRITES_VETOED);
                correct(target, property);
            }
        }
        if (target.actorClass.isWatched()) {
            target.handle.reportChanges();
        }
    }

    /**
     * Sends a property's value to the actor's authoritative client. That client's writes to the actor are ignored until
     * they show that it has received the correction.
     */
    public void correct(ServerActor actor, int property) {
        actors.journal.onRowChanged(actor);
        ActorValues values = actor.values;
        boolean isMovement = values.type.properties().get(property).isMovement();
        byte[] correction = Messages.correction(
                actor.id(),
                ++actor.corrections,
                values,
                other -> other == property || (isMovement && values.type.isPartOfMovement(other)));
        ClientConnection.of(requireNonNull(actor.authority)).outbound.add(Messages.CORRECTION, actor, correction);
    }

    /** Returns false if the game does not allow the value. */
    private boolean store(ServerActor target, int property, ActorValues proposed) {
        boolean isAllowed = guard.test(target.actor, () -> target.handle.allows(property, target.values, proposed));
        if (isAllowed && target.isAlive()) {
            target.values.copyProperty(property, proposed);
            actors.onWritten(target, property);
        }
        return isAllowed;
    }

    private boolean hasParent(ActorType type) {
        for (int property = present.nextSetBit(0); property >= 0; property = present.nextSetBit(property + 1)) {
            if (type.isParent(property)) {
                return true;
            }
        }
        return false;
    }

    private boolean isValid(ServerActor target, int property, ActorValues proposed) {
        if (!proposed.type.properties().get(property).clientAuthority()) {
            counters.add(GameCounter.WRITES_WITHOUT_AUTHORITY);
            return false;
        }
        try {
            target.handle.validate(property, proposed);
            return true;
        } catch (MalformedException e) {
            counters.add(GameCounter.WRITES_INVALID);
            return false;
        }
    }
}
