package io.throng.simulator.internal.checks;

import io.throng.model.Vector3;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Secret;
import io.throng.simulator.internal.truth.Truth;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/**
 * Checks that a multicast reaches only those whom it is for as it leaves the server: the members of its group, the clients within its
 * radius, and for a hidden actor the clients that have a role toward it. A group's multicast comes from the server or a member.
 */
public final class Audiences implements Invariant {
    /** Allows for the rounding of positions. */
    private static final double MARGIN_METRES = 0.1;

    /** After a stall the engine runs this many overdue ticks at once. Their times are before the waiting moves arrived, so they play none. */
    private static final int CATCH_UP_TICKS = 4;

    /** Who may hear a call. That is nobody until the call leaves the server, so a refused call stays secret. */
    private static final class Audience implements Secret {
        final Call call;
        IntPredicate hears = player -> false;

        Audience(Call call) {
            this.call = call;
        }

        @Override
        public boolean wasVisibleTo(int player) {
            return hears.test(player);
        }

        @Override
        public String toString() {
            return call.toString();
        }
    }

    /**
     * @param outsiders the players that were outside when the call was made, each with whether it has had a break since
     * @param visitors the players that may have been inside at any time since
     */
    private record Sphere(Audience audience, Vector3 centre, Map<Integer, BooleanSupplier> outsiders, BitSet visitors) {
        boolean reaches(int player) {
            BooleanSupplier hasBroken = outsiders.get(player);
            return hasBroken == null || (visitors.get(player) && hasBroken.getAsBoolean());
        }
    }

    private final Stage stage;
    private final Multicasts multicasts;
    private final Map<Integer, Audience> bySerial = new HashMap<>();

    /** The multicasts to a radius. They are measured against the viewpoints that each tick ends with. */
    private final List<Sphere> spheres = new ArrayList<>();

    private int spheresJudged;

    private final Runnable countHidden;
    private final Runnable countInside;
    private final Runnable countOutside;

    public Audiences(Stage stage, Multicasts multicasts) {
        this.stage = stage;
        this.multicasts = multicasts;
        countHidden = stage.counts.checker("multicasts-while-hidden");
        countInside = stage.counts.checker("clients-inside-a-radius");
        countOutside = stage.counts.checker("clients-outside-a-radius");
    }

    @Override
    public void onSend(Call call) {
        if (call.kind().isMulticast()) {
            var audience = new Audience(call);
            bySerial.put(call.serial(), audience);
            stage.truth.confide(call.text(), audience);
            if (call.caller() == SERVER) {
                onLeavingServer(audience);
            }
        }
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        Audience audience = bySerial.get(note.serial());
        if (audience != null) {
            onLeavingServer(audience);
            if (kind.target == CallKind.Target.GROUP && !audience.wasVisibleTo(caller)) {
                throw new Violation("bad-input", audience + " was let through, though its caller is not in the group");
            }
        }
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        Audience audience = bySerial.get(note.serial());
        if (audience != null && !audience.wasVisibleTo(side)) {
            throw new Violation("secrecy", audience + " ran on " + Truth.nameOf(side) + ", whom it was not for");
        }
    }

    @Override
    public void onTickEnd() {
        for (Player player : stage.players) {
            List<Vector3> places = spheres.isEmpty() || player.openConnection().isEmpty()
                    ? List.of()
                    : player.outlook.locate(stage.truth, player.number, stage.moveDelayTicks() + CATCH_UP_TICKS, false);
            // The viewpoint may lie between the places, but is no further from the first than this.
            double doubt = MARGIN_METRES
                    + places.stream()
                            .mapToDouble(place -> places.get(0).distanceTo(place))
                            .max()
                            .orElse(Double.POSITIVE_INFINITY);
            for (int i = 0; i < spheres.size(); i++) {
                Sphere sphere = spheres.get(i);
                double excess = places.isEmpty() ? 0 : places.get(0).distanceTo(sphere.centre) - CallKind.RADIUS_METRES;
                judge(sphere, i >= spheresJudged, player, excess < -doubt, excess > doubt);
            }
        }
        spheresJudged = spheres.size();
    }

    /** After a break, a call is judged again by where the client is then. That may be wherever it has been since the call. */
    private void judge(Sphere sphere, boolean isNew, Player player, boolean isInside, boolean isOutside) {
        if (isNew && isOutside) {
            sphere.outsiders.put(player.number, multicasts.watchForBreak(player));
            countOutside.run();
        } else if (isNew && isInside && multicasts.expect(sphere.audience.call, player)) {
            countInside.run();
        }
        if (!isOutside) {
            sphere.visitors.set(player.number);
        }
        if (!isInside) {
            multicasts.onOutOfReach(sphere.audience.call, player);
        }
    }

    private void onLeavingServer(Audience audience) {
        Life target = audience.call.target();
        CallKind.Target reach = audience.call.kind().target;
        audience.hears = reach == CallKind.Target.GROUP ? target.addresses().audienceOfCalls()::get : player -> true;
        if (target.isHidden() || target.actor().isPrivate()) {
            audience.hears = audience.hears.and(target.holders()::get);
        }
        if (target.isHidden()) {
            countHidden.run();
        } else if (reach == CallKind.Target.RADIUS) {
            Vector3 centre = target.actor().pose().orElseThrow().inWorld().position();
            var sphere = new Sphere(audience, centre, new HashMap<>(), new BitSet());
            spheres.add(sphere);
            audience.hears = sphere::reaches;
        }
    }
}
