package io.throng.client.internal.link;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Holds unreliable calls that arrive before the spawn of an actor that they mention. Each call says how many ticks'
 * events the gateway had sent before it. The call runs once its actors have begun play, or once the client has applied
 * those events.
 */
final class EarlyCalls {
    private static final int MAX_WAITING = 256;

    private record Waiting(int ticksSent, Messages.Call call) {}

    private final LinkListener listener;
    private final IntConsumer onMoveDeadline;
    private final Counters counters;
    private final List<Waiting> waiting = new ArrayList<>();
    private int ticksApplied;

    EarlyCalls(LinkListener listener, IntConsumer onMoveDeadline, Counters counters) {
        this.onMoveDeadline = onMoveDeadline;
        this.listener = listener;
        this.counters = counters;
    }

    void onBunch(BitReader bunch) {
        int ticksSent = ticksApplied + (short) (bunch.readInt(16) - ticksApplied);
        int kind = bunch.readInt(8);
        if (kind == Messages.UNNUMBERED_CALL) {
            onCall(ticksSent, Messages.Call.read(bunch));
        } else if (kind == Messages.DRIVE_STATE) {
            // A drive's state answers this client's input, so its actor has already been spawned.
            listener.onDriveState(ActorId.read(bunch), bunch);
        } else if (kind == Messages.MOVE_DEADLINE) {
            onMoveDeadline.accept(bunch.readInt(MoveTime.STAMP_BITS));
        } else if (kind < Messages.FIRST_SKIPPED_UNNUMBERED) {
            throw new MalformedException("the engine may not send a message of kind " + kind + " unreliably");
        }
    }

    private void onCall(int ticksSent, Messages.Call call) {
        if (ticksSent - ticksApplied <= 0 || listener.holdsActorsOf(call)) {
            listener.onCall(call);
        } else if (waiting.size() < MAX_WAITING) {
            waiting.add(new Waiting(ticksSent, call));
        } else {
            counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED);
        }
    }

    /** Runs the waiting calls whose actors have now all begun play. */
    void retry() {
        if (!waiting.isEmpty()) {
            run(each -> listener.holdsActorsOf(each.call));
        }
    }

    /**
     * The tick being applied has no more spawns. Runs the calls that waited for it: any actor that they still lack was
     * destroyed earlier.
     */
    void giveUpOnTick() {
        if (!waiting.isEmpty()) {
            run(each -> each.ticksSent - ticksApplied <= 1);
        }
    }

    void onTickApplied() {
        giveUpOnTick();
        ticksApplied++;
    }

    private void run(Predicate<Waiting> isReady) {
        Map<Boolean, List<Waiting>> byReadiness = waiting.stream().collect(Collectors.partitioningBy(isReady));
        waiting.clear();
        waiting.addAll(requireNonNull(byReadiness.get(false)));
        requireNonNull(byReadiness.get(true)).forEach(each -> listener.onCall(each.call));
    }
}
