package io.throng.model.internal.focus;

import io.throng.model.Focus;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The viewpoint and pins that the game has set on one side: the client, or the server on that client's behalf. */
public abstract class FocusChoice implements Focus {
    private final GameGuard guard;

    /** These are told apart by object, since an actor that has ended play may share its id with a live one, after hiding or travel. */
    private final Set<MorpheusActor> pins = new LinkedHashSet<>();

    private @Nullable Vector3 point;
    private @Nullable MorpheusActor followed;

    protected FocusChoice(GameGuard guard) {
        this.guard = guard;
    }

    /** Runs after each call that may have changed the focus. */
    protected abstract void onChange();

    public final FocusValue value() {
        return new FocusValue(
                point,
                followed != null && followed.isAlive() ? followed.id() : 0,
                pinned().stream().map(MorpheusActor::id).toList());
    }

    /**
     * Stops following and pinning the actors that have ended play. A client must report that, because such an actor may only be
     * hidden, and the server would apply the old choice when it is shown.
     */
    public final void dropEnded() {
        boolean hasDropped = !pins.isEmpty() && pins.removeIf(actor -> !actor.isAlive());
        if (followed != null && !followed.isAlive()) {
            followed = null;
            hasDropped = true;
        }
        if (hasDropped) {
            onChange();
        }
    }

    @Override
    public final void viewFrom(Vector3 next) {
        List.of(next.x(), next.y(), next.z()).forEach(Codecs::finite);
        setViewpoint(next, null);
    }

    @Override
    public final void follow(MorpheusActor actor) {
        if (ActorHandle.of(actor).movement() == null || ActorId.isPrivate(actor.id())) {
            throw new IllegalArgumentException(actor + " cannot be followed: it "
                    + (ActorId.isPrivate(actor.id()) ? "is relevant only to its owner" : "has no movement"));
        }
        setViewpoint(null, actor);
    }

    @Override
    public final void resetViewpoint() {
        setViewpoint(null, null);
    }

    @Override
    public final void pin(MorpheusActor actor) {
        if (pinned().size() == MAX_PINS && !pins.contains(actor)) {
            throw new IllegalStateException(actor + " cannot be pinned: " + MAX_PINS + " others are; unpin one first");
        }
        dropEnded();
        pins.add(actor);
        onChange();
    }

    @Override
    public final void unpin(MorpheusActor actor) {
        guard.checkThread();
        pins.remove(actor);
        onChange();
    }

    @Override
    public final List<MorpheusActor> pinned() {
        guard.checkThread();
        return pins.stream().filter(MorpheusActor::isAlive).toList();
    }

    private void setViewpoint(@Nullable Vector3 nextPoint, @Nullable MorpheusActor nextFollowed) {
        guard.checkThread();
        point = nextPoint;
        followed = nextFollowed;
        onChange();
    }
}
