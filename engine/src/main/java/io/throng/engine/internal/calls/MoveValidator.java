package io.throng.engine.internal.calls;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Checks a client's write of its actor's movement, together with the parent and the count of teleports, and stores what is allowed. */
final class MoveValidator {
    /**
     * A client's delay drifts by at most this share of the time that passes. If it could claim any view time, it could step onto a
     * moving base as it was a second ago and off as it is now, and so outrun the game's speed limit.
     */
    private static final double MAX_DRIFT = 0.05;

    private static final double MAX_LATENESS_SECONDS = 1;

    /** When a client last stepped onto a base, and how far in the past it claimed to be seeing that base. */
    private record Boarding(double time, double lateness) {}

    private final WorldClock clock;
    private final ActorTable actors;
    private final GameGuard guard;
    private final Map<ServerActor, Boarding> boardings = new WeakHashMap<>();

    MoveValidator(WorldClock clock, ActorTable actors, GameGuard guard) {
        this.clock = clock;
        this.actors = actors;
        this.guard = guard;
    }

    /** Returns false if the client must be corrected. */
    boolean onMove(ClientConnection client, ServerActor target, ActorValues proposed, MoveTime time) {
        int key = target.values.parentKey();
        if (key != 0 && !Poses.isWalking(key)) {
            // The actor is in a seat, and its client has been told so.
            return true;
        }
        boolean changesBase = proposed.parentKey() != key;
        boolean isTeleport = proposed.teleports() != target.values.teleports();
        if (proposed.teleports() >= Poses.TELEPORT_COUNTS
                || (changesBase && !mayStepOnto(target, proposed.parentKey()))) {
            return false;
        }
        double lateness = changesBase ? latenessOf(target, time.viewTime()) : 0;
        int corrections = target.corrections;
        boolean isAllowed =
                guard.test(target.actor, () -> target.handle.allowsMove(proposed, clock.seconds() - lateness));
        // The game's test may have destroyed the actor or its new base, or moved the actor itself.
        if (!target.isAlive() || target.corrections != corrections) {
            return true;
        }
        if (!isAllowed || (changesBase && !mayStepOnto(target, proposed.parentKey()))) {
            return false;
        }
        if (changesBase) {
            actors.rides.set(target, baseOf(proposed.parentKey()));
            boardings.put(target, new Boarding(clock.seconds(), lateness));
        }
        target.values.copyMovement(proposed);
        actors.onMoved(target, time.stamp());
        if (changesBase || isTeleport) {
            actors.onReplaced(target);
        }
        if (time.wantsDeadline()) {
            sendDeadline(client, target, time.stamp());
        }
        return true;
    }

    private boolean mayStepOnto(ServerActor rider, int key) {
        ServerActor base = baseOf(key);
        return key == 0 || (base != null && Poses.isWalking(key) && actors.rides.allows(rider, base));
    }

    private @Nullable ServerActor baseOf(int key) {
        ServerActor found = key == 0 ? null : actors.sharedAt(Poses.slot(key));
        return found != null && Poses.names(key, found.id()) ? found : null;
    }

    private double latenessOf(ServerActor target, double viewTime) {
        Boarding last = target.values.parentKey() == 0 ? null : boardings.get(target);
        if (Double.isNaN(viewTime)) {
            return last == null ? 0 : last.lateness;
        }
        double claimed = Math.max(0, Math.min(MAX_LATENESS_SECONDS, clock.seconds() - viewTime));

        if (last == null) {
            return claimed;
        }
        double drift = MAX_DRIFT * (clock.seconds() - last.time);
        return Math.max(last.lateness - drift, Math.min(last.lateness + drift, claimed));
    }

    private void sendDeadline(ClientConnection client, ServerActor target, int stamp) {
        int deadline = client.moveDeadline.onMove(stamp, clock.inputNs(), clock.tickDueNs());
        if (deadline != MoveTime.NO_STAMP) {
            client.outbound.add(Messages.MOVE_DEADLINE, target, Messages.moveDeadline(deadline));
        }
    }
}
