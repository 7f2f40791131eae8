package io.throng.gateway.internal.view;

import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.link.internal.batch.LevelReason;
import io.throng.model.Vector3;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Units;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.agrona.collections.IntArrayList;

/** Where one client sees from, and which actors it holds in the foreground wherever they are. */
final class Viewpoint {
    /** The position in stored units. While the client has no focus and no actor to see from, the position stays where it last was. */
    final int[] point = new int[3];

    private final Scene scene;
    private final Mirror mirror;
    private final int connectionId;

    /** The slots that the client has authority over or owns, oldest first. */
    private final IntArrayList own = new IntArrayList();

    private final IntArrayList ownAndPinned = new IntArrayList();
    private FocusValue focus = FocusValue.DEFAULT;

    Viewpoint(Scene scene, int connectionId) {
        this.scene = scene;
        this.connectionId = connectionId;
        mirror = scene.mirror;
    }

    void onRole(int slot, int roles) {
        if (roles == 0) {
            own.removeInt(slot);
        } else if (!own.containsInt(slot)) {
            own.addInt(slot);
        }
    }

    void forgetDestroyed() {
        for (int i = own.size() - 1; i >= 0; i--) {
            if ((scene.tickEvents.flags()[own.getInt(i)] & TickEvents.DESTROYED) != 0) {
                own.removeAt(i);
            }
        }
    }

    /** Returns true if the change should not wait for the next ranking. Only a move of up to {@code shortUnits} may wait. */
    boolean onFocus(FocusValue next, double shortUnits) {
        FocusValue before = focus;
        focus = next;
        Vector3 from = before.point();
        Vector3 to = next.point();
        boolean hasJumped = (from == null || to == null)
                ? !Objects.equals(from, to)
                : from.distanceTo(to) > shortUnits * metresPerUnit();
        return hasJumped
                || before.followed() != next.followed()
                || !before.pins().equals(next.pins());
    }

    List<Long> livePins() {
        return focus.pins().isEmpty()
                ? List.of()
                : focus.pins().stream().filter(this::isLive).toList();
    }

    IntArrayList exempt() {
        ownAndPinned.clear();
        for (int i = 0; i < own.size(); i++) {
            // A rider's position is only as precise as that of what it rides on.
            for (int slot = own.getInt(i); slot >= 0; slot = mirror.parent(slot)) {
                ownAndPinned.addInt(slot);
            }
        }
        for (int i = 0; i < focus.pins().size(); i++) {
            long pin = focus.pins().get(i);
            if (isLive(pin)) {
                ownAndPinned.addInt(ActorId.slot(pin));
            }
        }
        for (int slot : mirror.boosted()) {
            ownAndPinned.addInt(slot);
        }
        return ownAndPinned;
    }

    /** Why an actor is among the {@link #exempt}. The set is empty if it is not. */
    Set<LevelReason> exemptions(int slot) {
        Set<LevelReason> reasons = EnumSet.noneOf(LevelReason.class);
        if (own.containsInt(slot) && mirror.authority(slot) == connectionId) {
            reasons.add(LevelReason.AUTHORITY);
        }
        if (own.containsInt(slot) && mirror.owner(slot) == connectionId) {
            reasons.add(LevelReason.OWNER);
        }
        if (livePins().contains(ActorId.of(slot, mirror.generation(slot)))) {
            reasons.add(LevelReason.PIN);
        }
        if (Arrays.stream(mirror.boosted()).anyMatch(boosted -> boosted == slot)) {
            reasons.add(LevelReason.BOOST);
        }
        if (reasons.isEmpty() && exempt().containsInt(slot)) {
            reasons.add(LevelReason.CARRIER);
        }
        return reasons;
    }

    /** Reads what {@link #locate} usually needs. See {@link Prefetch}. */
    long prefetch() {
        return own.isEmpty() ? 0 : scene.crowd.prefetch(own.getInt(0)) + mirror.authority(own.getInt(0));
    }

    /** Brings {@link #point} up to date. Like the actors that are ranked from it, it is a little ahead in time. */
    void locate() {
        locate(true, point);
    }

    /** Gives the viewpoint as it is on this tick. */
    void locatePresent(int[] out) {
        System.arraycopy(point, 0, out, 0, point.length);
        locate(false, out);
    }

    private void locate(boolean isAhead, int[] out) {
        Vector3 fixed = focus.point();
        if (fixed != null) {
            out[0] = units(fixed.x());
            out[1] = units(fixed.y());
            out[2] = units(fixed.z());
        } else if (isLive(focus.followed()) && hasMovement(ActorId.slot(focus.followed()))) {
            scene.crowd.locate(ActorId.slot(focus.followed()), isAhead, out);
        } else {
            for (int i = 0; i < own.size(); i++) {
                if (hasMovement(own.getInt(i)) && mirror.authority(own.getInt(i)) == connectionId) {
                    scene.crowd.locate(own.getInt(i), isAhead, out);
                    return;
                }
            }
        }
    }

    /** An actor that is hidden from the client does not count, or following it would give away where it is. */
    private boolean isLive(long id) {
        return ActorId.generation(id) != 0
                && mirror.generation(ActorId.slot(id)) == ActorId.generation(id)
                && mirror.isVisibleTo(connectionId, ActorId.slot(id));
    }

    private boolean hasMovement(int slot) {
        return mirror.type(slot).movementFields() > 0;
    }

    private int units(double metres) {
        return (int) Math.max(-Units.MAX_POSITION, Math.min(Units.MAX_POSITION, metres / metresPerUnit()));
    }

    private double metresPerUnit() {
        return mirror.description().settings().metresPerUnit();
    }
}
