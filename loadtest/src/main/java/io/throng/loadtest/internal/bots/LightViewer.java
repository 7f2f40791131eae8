package io.throng.loadtest.internal.bots;

import io.throng.base.internal.bits.BitWriter;
import io.throng.client.internal.link.ClientLink;
import io.throng.model.PayloadId;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import io.throng.replay.internal.PortMessages;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;

/** A light bot's part in a replay. It fetches the file and checks its hash as any client does, but keeps only its id. */
final class LightViewer {
    private final ClientLink link;
    private final ReplayMeter meter;
    private final BiConsumer<Integer, byte[]> caller;
    private final ActorType avatarType;
    private final Set<PayloadId> held = new HashSet<>();

    final int announce;

    LightViewer(ClientLink link, ReplayMeter meter, BiConsumer<Integer, byte[]> caller, ActorType avatarType) {
        this.link = link;
        this.meter = meter;
        this.caller = caller;
        this.avatarType = avatarType;
        announce = avatarType.rpc("replays.announce");
    }

    void onAnnouncement(byte[] argument) {
        PayloadId id = Codecs.of(PortMessages.Announcement.class)
                .decode(argument, null)
                .id();
        // A light bot has no actor objects, so it answers with a copy of the announcement's first reference.
        var ready = new BitWriter();
        ready.writeBits(argument, 0, Shape.of(Shape.Kind.ACTOR).fieldBits().sum());
        if (held.contains(id)) {
            call("replays.ready", ready.toBytes());
            return;
        }
        call("replays.lack", Codecs.of(PortMessages.Lack.class).encode(new PortMessages.Lack(id)));
        link.transfers().discardBytes();
        link.transfers()
                .receive(id)
                .onDone(unused -> {
                    held.add(id);
                    meter.onDelivered();
                    call("replays.ready", ready.toBytes());
                })
                .onFailed(failure -> meter.failures.add("a light bot's transfer failed: " + failure));
    }

    private void call(String rpc, byte[] argument) {
        caller.accept(avatarType.rpc(rpc), argument);
    }
}
