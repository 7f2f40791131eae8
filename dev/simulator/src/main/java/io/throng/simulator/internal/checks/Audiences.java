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

    private record Sphere(Audience audience, Vector3 centre) {}

    private final Stage stage;
    private final Multicasts multicasts;
    private final Map<Integer, Audience> bySerial = new HashMap<>();

    /** This tick's multicasts to a radius. They are measured against the viewpoints that the tick ends with. */
    private final List<Sphere> spheres = new ArrayList<>();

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
        for (Sphere sphere : spheres) {
            var outside = new BitSet();
            for (Player player : stage.players) {
                List<Vector3> places = player.openConnection().isEmpty()
                        ? List.of()
                        : player.outlook.locate(
                                stage.truth, player.number, stage.moveDelayTicks() + CATCH_UP_TICKS, false);
                if (places.isEmpty()) {
                    continue;
                }
                // The viewpoint may lie between the places, but is no further from the first than this.
                double doubt = MARGIN_METRES
                        + places.stream()
                                .mapToDouble(places.get(0)::distanceTo)
                                .max()
                                .orElseThrow();
                double excess = places.get(0).distanceTo(sphere.centre) - CallKind.RADIUS_METRES;
                if (excess > doubt) {
                    outside.set(player.number);
                    countOutside.run();
                } else if (excess < -doubt && multicasts.expect(sphere.audience.call, player)) {
                    countInside.run();
                }
            }
            sphere.audience.hears = player -> !outside.get(player);
        }
        spheres.clear();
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
            spheres.add(new Sphere(
                    audience, target.actor().pose().orElseThrow().inWorld().position()));
        }
    }
}
