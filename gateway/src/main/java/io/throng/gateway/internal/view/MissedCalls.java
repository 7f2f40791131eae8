package io.throng.gateway.internal.view;

import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Replay;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Picks one client's calls out of a {@link Replay}. Nobody knows where the client would have been during its break, so a call to a
 * foreground or a radius is judged by the client's present foreground and viewpoint.
 */
public final class MissedCalls {
    /** With the server's calls to everyone and to groups, the shares then fit in what a gateway holds for one client. */
    private static final int MAX_SHARE_BYTES = 512 * 1024;

    private static final int FLOOD_DIVISOR = 8;

    /**
     * @param messages what to send, in order
     * @param dropped how many of the client's calls did not fit
     */
    record Choice(List<byte[]> messages, int dropped) {}

    final Replay.Receiver receiver;

    private final List<Replay.Logged> calls;
    private final Int2ObjectHashMap<Replay.Departed> departedBySlot;

    private MissedCalls(
            Replay.Receiver receiver, List<Replay.Logged> calls, Int2ObjectHashMap<Replay.Departed> departedBySlot) {
        this.receiver = receiver;
        this.calls = calls;
        this.departedBySlot = departedBySlot;
    }

    /** One for each of the replay's receivers. */
    public static List<MissedCalls> of(Replay replay) {
        var departed = new Int2ObjectHashMap<Replay.Departed>();
        replay.departed().forEach(actor -> departed.put(ActorId.slot(actor.actorId()), actor));
        return replay.receivers().stream()
                .map(receiver -> new MissedCalls(receiver, replay.calls(), departed))
                .toList();
    }

    public int sessionId() {
        return receiver.sessionId();
    }

    /**
     * Call it once the tick has ranked the foreground. The engine has checked that the server's calls to everyone and to groups fit.
     * Of the rest, each kind of caller has its own share of the bytes, which goes to its newest calls.
     */
    Choice choose(Scene scene, int connectionId, InterestSet foreground, Viewpoint viewpoint) {
        viewpoint.locatePresent(scene.row);
        double unit = scene.mirror.description().settings().metresPerUnit();
        double[] point = {scene.row[0] * unit, scene.row[1] * unit, scene.row[2] * unit};
        var held = new IntHashSet();
        foreground.held().forEachInt(held::add);

        int share = Math.min(receiver.maxBytes(), MAX_SHARE_BYTES);
        int[] bytesLeft = new int[Caller.FLOODER.value() + 1];
        bytesLeft[Caller.SERVER.value()] = share;
        bytesLeft[Caller.CLIENT.value()] = share;
        bytesLeft[Caller.FLOODER.value()] = share / FLOOD_DIVISOR;

        List<byte[]> messages = new ArrayList<>();
        Set<Replay.Departed> departed = new LinkedHashSet<>();
        int dropped = 0;
        for (int i = calls.size() - 1; i >= 0 && calls.get(i).serial() > receiver.after(); i--) {
            Replay.Logged call = calls.get(i);
            Replay.Departed gone = call.isLocal() ? goneFrom(scene, call.target()) : null;
            boolean isInAudience = call.isSurelyFor(connectionId, receiver.memberships())
                    || (call.audience() == Audience.RADIUS && reaches(call.sphere(), point))
                    || (call.audience() == Audience.FOREGROUND
                            && (gone == null
                                    ? held.contains(call.target())
                                    : wouldHold(gone, call.sphere(), foreground, viewpoint, point)));
            if (!isInAudience || call.serial() > receiver.last()) {
                continue;
            }
            if (call.isLocal() || call.caller() != Caller.SERVER) {
                if (bytesLeft[call.caller().value()] <= 0) {
                    dropped++;
                    continue;
                }
                bytesLeft[call.caller().value()] -= call.message().length;
            }
            messages.add(call.message());
            if (gone != null && gone.isFor(connectionId) && departed.add(gone)) {
                bytesLeft[call.caller().value()] -= gone.message().length;
            }
        }
        departed.forEach(actor -> messages.add(actor.message()));
        Collections.reverse(messages);
        return new Choice(messages, dropped);
    }

    /** The destroyed actor of this slot, unless the mirror still has it. The log keeps the slot from being reused. */
    private Replay.@Nullable Departed goneFrom(Scene scene, int slot) {
        return scene.mirror.generation(slot) == 0 ? departedBySlot.get(slot) : null;
    }

    private static boolean reaches(Call.Sphere sphere, double[] point) {
        return sphere.contains(point[0], point[1], point[2]);
    }

    /** Whether the client would have a destroyed actor in its foreground, if the actor stood where it made the call. */
    private static boolean wouldHold(
            Replay.Departed actor, Call.Sphere place, InterestSet foreground, Viewpoint viewpoint, double[] point) {
        double metres = foreground.reachMetres(actor.type());
        return viewpoint.isPinned(actor.actorId())
                || (metres >= 0 && reaches(new Call.Sphere(place.x(), place.y(), place.z(), metres), point));
    }
}
