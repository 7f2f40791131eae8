package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.model.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * An engine's batch, to the reader alone. A gateway trusts its engine and stops on a broken batch, so the reader may
 * throw. It must still end, and allocate nothing for a length that the batch does not hold.
 */
final class DownlinkTarget implements Target {
    private static final class Deaf implements DownlinkReader.WorldListener, DownlinkReader.SessionListener {}

    static byte[] payloadOf(byte[] message) {
        var chunk = new Chunk();
        check(chunk.wrap(new UnsafeBuffer(message), 0, message.length), "a real chunk is refused");
        byte[] payload = new byte[chunk.payload().capacity()];
        chunk.payload().getBytes(0, payload);
        return payload;
    }

    @Override
    public List<byte[]> seeds() {
        var rig = new Rig();
        List<byte[]> batches = new ArrayList<>();
        rig.down.tap = message -> batches.add(payloadOf(message));
        Script.play(rig, rig.join(rig.connect("player")), () -> {});
        rig.engine
                .world()
                .parts
                .connections
                .drop((ClientConnection) rig.server().connections().get(0), DisconnectReason.REFUSED, "goodbye");
        rig.tick();
        return batches.stream().filter(batch -> batch.length > 0).toList();
    }

    @Override
    public Consumer<byte[]> prepare() {
        var reader = new DownlinkReader();
        return input -> {
            var batch = new Batch();
            batch.append(new UnsafeBuffer(input), 0, input.length);
            try {
                reader.read(batch, new Deaf(), new Deaf());
            } catch (MalformedException
                    | IndexOutOfBoundsException
                    | IllegalArgumentException
                    | IllegalStateException declared) {
                // The gateway would stop here.
            }
        };
    }
}
