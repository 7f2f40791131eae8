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
    /** How old a view of a base may be, and the limit of a {@link Lead}. */
    private static final double MAX_LATENESS_SECONDS = 1;

    /** A lead fades by this share of the time that passes, because an honest client's delay drifts. */
    private static final double FADE = 0.05;

    /**
     * How many seconds of its bases' travel a client has gained. Stepping onto a base as it was a moment ago gains that moment, and
     * stepping off as it was a moment ago gives it back. Without a limit, a cheat could step on late and off at once, again and again,
     * and so outrun the game's speed limit.
     *
     * @param lateness how old the client's view was at its last step
     * @param isAboard whether that step left it on a base
     */
    private record Lead(double seconds, double time, double lateness, boolean isAboard) {}

    private final WorldClock clock;
    private final ActorTable actors;
    private final GameGuard guard;
    private final Map<ServerActor, Lead> leads = new WeakHashMap<>();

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
        Lead lead = changesBase ? leadAfter(target, proposed.parentKey() != 0, time.viewTime()) : null;
        double lateness = lead == null ? 0 : lead.lateness;
        int corrections = target.corrections;
        boolean isAllowed = passesGamesTest(target, proposed, clock.seconds() - lateness);
        // The game's test may have destroyed the actor or its new base, or moved the actor itself.
        if (!target.isAlive() || target.corrections != corrections) {
            return true;
        }
        if (!isAllowed || (changesBase && !mayStepOnto(target, proposed.parentKey()))) {
            return false;
        }
        if (lead != null) {
            actors.rides.set(target, baseOf(proposed.parentKey()));
            leads.put(target, lead);
        }
        target.values.copyMovement(proposed);
        actors.onMoved(target, time);
        if (changesBase || isTeleport) {
            actors.onReplaced(target);
        }
        if (time.wantsDeadline()) {
            sendDeadline(client, target, time.stamp());
        }
        return true;
    }

    /** As {@link GameGuard#test}, but without making a closure for every move. */
    private boolean passesGamesTest(ServerActor target, ActorValues proposed, double viewTime) {
        try {
            return target.handle.allowsMove(proposed, viewTime);
        } catch (Throwable e) {
            guard.report(target.actor, e);
            return false;
        }
    }

    private boolean mayStepOnto(ServerActor rider, int key) {
        ServerActor base = baseOf(key);
        return key == 0 || (base != null && Poses.isWalking(key) && actors.rides.allows(rider, base));
    }

    private @Nullable ServerActor baseOf(int key) {
        ServerActor found = key == 0 ? null : actors.sharedAt(Poses.slot(key));
        return found != null && Poses.names(key, found.id()) ? found : null;
    }

    /** The lead after a step on or off, with the view's lateness limited to what keeps the lead in bounds. */
    private Lead leadAfter(ServerActor target, boolean isAboard, double viewTime) {
        boolean wasAboard = target.values.parentKey() != 0;
        double now = clock.seconds();
        Lead last = leads.get(target);
        // If the server has put the actor on or off since, the client's steps no longer come in pairs.
        last = (last == null || last.isAboard != wasAboard) ? new Lead(0, now, 0, wasAboard) : last;
        double lead = Math.copySign(Math.max(0, Math.abs(last.seconds) - FADE * (now - last.time)), last.seconds);
        int direction = Boolean.compare(isAboard, wasAboard);
        double most = Math.min(MAX_LATENESS_SECONDS, MAX_LATENESS_SECONDS - direction * lead);
        double lateness = Math.max(0, Math.min(most, Double.isNaN(viewTime) ? last.lateness : now - viewTime));
        return new Lead(lead + direction * lateness, now, lateness, isAboard);
    }

    private void sendDeadline(ClientConnection client, ServerActor target, int stamp) {
        int deadline = client.moveDeadline.onMove(stamp, clock.inputNs(), clock.tickDueNs());
        if (deadline != MoveTime.NO_STAMP) {
            client.outbound.add(Messages.MOVE_DEADLINE, target, Messages.moveDeadline(deadline));
        }
    }
}
