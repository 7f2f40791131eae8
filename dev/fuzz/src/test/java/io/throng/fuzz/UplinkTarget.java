package io.throng.fuzz;

import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.sbe.ChunkKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** A gateway's messages to a real engine, which counts a broken one and carries on. */
final class UplinkTarget implements Target {
    private enum Action {
        /** A whole message of the link. */
        MESSAGE,
        /** A batch of messages, which the target wraps in a valid chunk. */
        BATCH
    }

    @Override
    public List<byte[]> seeds() {
        var rig = new Rig();
        List<byte[]> messages = new ArrayList<>();
        rig.up.tap = messages::add;
        ClientRuntime client = rig.join(rig.connect("player"));
        Script.play(rig, client, () -> {});
        client.close();
        rig.tick();
        List<Frame> batches = messages.stream()
                .map(message -> Frame.of(Action.BATCH, DownlinkTarget.payloadOf(message)))
                .filter(frame -> frame.body().length > 0)
                .toList();
        List<Frame> wholes = messages.stream()
                .limit(3)
                .map(message -> Frame.of(Action.MESSAGE, message))
                .toList();
        return List.of(Frame.join(wholes), Frame.join(batches.subList(0, 3)), Frame.join(batches));
    }

    @Override
    public Consumer<byte[]> prepare() {
        var rig = new Rig();
        var chunks = new Backlog(Rig.GATEWAY_ID, rig.up);
        rig.up.tap = message -> {
            rig.engine.inbox().offerMessage(new UnsafeBuffer(message), 0, message.length, rig.nowNs);
            rig.nowNs += Rig.TICK_NS;
            rig.tickEngine();
        };
        return input -> {
            for (Frame frame : Frame.split(input)) {
                if (frame.action(Action.values()) == Action.MESSAGE) {
                    rig.up.tap.accept(frame.body());
                } else {
                    var batch = new Batch();
                    batch.append(new UnsafeBuffer(frame.body()), 0, frame.body().length);
                    chunks.add(1, batch, ChunkKind.LAST);
                }
            }
        };
    }
}
