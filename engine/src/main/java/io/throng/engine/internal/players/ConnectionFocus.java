package io.throng.engine.internal.players;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.Focus;
import io.throng.model.ServerFocus;
import io.throng.model.internal.focus.FocusChoice;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Status;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Combines the game's choice of one client's focus with the client's own, and tells the gateway the outcome. */
public final class ConnectionFocus extends FocusChoice implements ServerFocus {
    private final ClientConnection connection;
    private final GameGuard guard;
    private final Counters counters;
    private FocusValue requested = FocusValue.DEFAULT;
    private FocusValue sent = FocusValue.DEFAULT;
    private boolean allowsViewpoint = true;
    private boolean allowsPins = true;
    private boolean isStale;
    private boolean owesStatus;

    ConnectionFocus(ClientConnection connection, GameGuard guard, Counters counters) {
        super(guard);
        this.connection = connection;
        this.guard = guard;
        this.counters = counters;
    }

    @Override
    public void allowViewpoint(boolean isAllowed) {
        guard.checkThread();
        allowsViewpoint = isAllowed;
        onChange();
    }

    @Override
    public void allowPins(boolean isAllowed) {
        guard.checkThread();
        allowsPins = isAllowed;
        onChange();
    }

    /** Takes the client's own choice. A choice that the game forbids is kept, and takes effect if the game later allows it. */
    public void onRequest(FocusValue request) {
        requested = request;
        onChange();
        if ((request.hasViewpoint() && !allowsViewpoint) || (!request.pins().isEmpty() && !allowsPins)) {
            counters.add(EngineCounter.FOCUS_FORBIDDEN);
        }
    }

    /** Whether the client has asked to pin this actor, while the game forbids pins. */
    public boolean forbidsPinOf(long actorId) {
        return !allowsPins && requested.pins().contains(actorId);
    }

    /** Whether the client has asked for a viewpoint, and its gateway has been given another. */
    public boolean ignoresViewpoint() {
        return requested.hasViewpoint()
                && (requested.followed() != sent.followed() || !Objects.equals(requested.point(), sent.point()));
    }

    /** The client asks who it is and what its focus may do. All the requests of one tick get one answer. */
    public void onStatusRequest() {
        owesStatus = true;
        onChange();
    }

    @Override
    protected void onChange() {
        isStale = true;
        connection.outbound.wake();
    }

    void sendIfChanged() {
        if (!isStale) {
            return;
        }
        isStale = false;
        FocusValue own = value();
        if (owesStatus) {
            owesStatus = false;
            connection.outbound.status(new Status(
                    connection.playerId(), connection.isSpectator, allowsViewpoint, allowsPins, own.hasViewpoint()));
        }
        FocusValue from = own.hasViewpoint() || !allowsViewpoint ? own : requested;
        List<Long> pins = own.pins();
        if (allowsPins && !requested.pins().isEmpty()) {
            pins = Stream.concat(pins.stream(), requested.pins().stream())
                    .distinct()
                    .toList();
        }
        var outcome = new FocusValue(from.point(), from.followed(), pins);
        if (!outcome.equals(sent)) {
            sent = outcome;
            resend();
        }
    }

    void write(BitWriter out) {
        List.of(value(), requested, sent).forEach(focus -> out.writeBlob(focus.encode()));
        out.writeBit(allowsViewpoint);
        out.writeBit(allowsPins);
    }

    /** Reads what {@link #write} wrote. */
    void restore(BitReader in, ActorTable actors) {
        FocusValue own = readFocus(in);
        requested = readFocus(in);
        sent = readFocus(in);
        allowsViewpoint = in.readBit();
        allowsPins = in.readBit();
        ServerActor followed = actors.findLive(own.followed());
        if (own.point() != null) {
            viewFrom(own.point());
        } else if (followed != null && followed.handle.movement() != null) {
            follow(followed.actor);
        }
        own.pins().stream().map(actors::findLive).filter(Objects::nonNull).forEach(pinned -> pin(pinned.actor));
        isStale = true;
    }

    private static FocusValue readFocus(BitReader in) {
        return FocusValue.read(new BitReader().wrap(in.readBlob()), 2 * Focus.MAX_PINS);
    }

    void resend() {
        connection.route.focus(connection, sent);
    }
}
