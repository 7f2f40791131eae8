package io.throng.simulator.internal.checks;

import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Secret;
import io.throng.simulator.internal.truth.Truth;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A group's multicast comes from the server or a member, and is only for those who are members as it leaves the server. */
public final class GroupCalls implements Invariant {
    /** Who may hear a call. The members are filled in as the call leaves the server, so a refused call has none. */
    private record Audience(Call call, BitSet members) implements Secret {
        @Override
        public boolean wasVisibleTo(int player) {
            return members.get(player);
        }

        @Override
        public String toString() {
            return call.toString();
        }
    }

    private final Stage stage;
    private final Map<Integer, Audience> bySerial = new HashMap<>();

    public GroupCalls(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void onSend(Call call) {
        if (call.kind().target == CallKind.Target.GROUP) {
            var audience = new Audience(
                    call, call.caller() == SERVER ? call.target().addresses().audienceOfCalls() : new BitSet());
            bySerial.put(call.serial(), audience);
            stage.truth.confide(call.text(), audience);
        }
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        Audience audience = bySerial.get(note.serial());
        if (audience != null) {
            audience.members.or(audience.call.target().addresses().audienceOfCalls());
            if (!audience.wasVisibleTo(caller)) {
                throw new Violation("bad-input", audience + " was let through, though its caller is not in the group");
            }
        }
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        Audience audience = bySerial.get(note.serial());
        if (audience != null && !audience.wasVisibleTo(side)) {
            throw new Violation("secrecy", audience + " ran on " + Truth.nameOf(side) + ", who was not in the group");
        }
    }
}
