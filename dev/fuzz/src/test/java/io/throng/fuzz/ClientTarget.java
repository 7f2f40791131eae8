package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.client.Crowd;
import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.model.GameMode;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Packets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Bunches from a gateway to the whole Java client, which is polled, read from and closed as a game would do it. */
final class ClientTarget implements Target {
    enum Action {
        RELIABLE,
        NUMBERED,
        BULK,
        /** The body starts with a byte for the kind, and four for the tick. */
        UNRELIABLE,
        POLL
    }

    private static final int UNRELIABLE_PREFIX_BYTES = 5;

    private final boolean isJoined;
    private final List<Frame> joining;
    private final Rig rig = new Rig();
    private final Tap tap = new Tap();
    private final ClientRuntime recorded;

    private ClientTarget(boolean isJoined) {
        this.isJoined = isJoined;
        rig.join(rig.connect("bystander"));
        recorded = rig.connect("player");
        recorded.link().observePackets((packet, offset, length) -> tap.link.receive(packet, length, 0));
        rig.join(recorded);
        joining = tap.take();
    }

    /** A target whose input includes the world's description. Each input also goes to a client that declares no actor types. */
    static ClientTarget beforeWelcome() {
        return new ClientTarget(false);
    }

    static ClientTarget joined() {
        return new ClientTarget(true);
    }

    @Override
    public List<byte[]> seeds() {
        List<List<Frame>> scenes = new ArrayList<>();
        Script.play(rig, recorded, () -> scenes.add(tap.take()));
        List<Frame> frames = new ArrayList<>(isJoined ? List.of() : joining);
        List<byte[]> seeds = new ArrayList<>(List.of(Frame.join(frames)));
        for (List<Frame> scene : scenes) {
            frames.addAll(scene);
            seeds.add(Frame.join(frames));
            if (isJoined) {
                seeds.add(Frame.join(scene));
            }
        }
        var whole = start(new Zoo());
        whole.perform(frames);
        check(whole.client.own(Zoo.Keeper.class).orElseThrow().swaps == 1, "the seeds do not play back");
        check(whole.client.state() == ThrongClient.State.PLAYING, "the seeds end the connection");
        return seeds;
    }

    @Override
    public Consumer<byte[]> prepare() {
        List<Player> players = isJoined ? List.of(start(new Zoo())) : List.of(start(new Zoo()), start(types -> {}));
        return input -> {
            for (Player player : players) {
                player.perform(Frame.split(input));
                player.finish();
            }
        };
    }

    Player start(GameMode game) {
        var player = new Player(game);
        if (isJoined) {
            player.perform(joining);
            check(player.client.state() == ThrongClient.State.PLAYING, "the client did not join");
        }
        return player;
    }

    /** A client past its handshake, and the gateway's end of its link. */
    static final class Player {
        final ClientRuntime client;

        final BareLink gateway;
        private final Numbering numbering = new Numbering();
        private long nowNs;
        private Throwable gameFailure;

        Player(GameMode game) {
            var seals = new Seals();
            Queue<byte[]> sent = new ArrayDeque<>();
            var transport = new MemoryTransport(sent::add);
            client = Seals.client("player", game, transport, () -> nowNs);
            client.poll();
            while (!seals.hasKeys(false)) {
                transport.arrived.add(seals.toGateway(sent.remove()));
                client.poll();
            }
            client.crowd();
            // A value is decoded when the game reads it, so a broken one throws there.
            client.guard()
                    .observe((subject, failure) ->
                            gameFailure = failure instanceof MalformedException ? gameFailure : failure);
            gateway = new BareLink(packet -> client.link().onPacket(packet, packet.length, nowNs));
        }

        void perform(List<Frame> frames) {
            for (Frame frame : frames) {
                if (client.state() != ThrongClient.State.DISCONNECTED) {
                    perform(frame);
                }
            }
        }

        void finish() {
            poll();
            client.close();
            if (gameFailure != null) {
                throw new AssertionError("the game was given something that made it throw", gameFailure);
            }
        }

        private void perform(Frame frame) {
            byte[] body = frame.body();
            switch (frame.action(Action.values())) {
                case RELIABLE -> gateway.sendReliable(body, 0);
                case NUMBERED -> gateway.sendReliable(numbering.bunchOf(body), 0);
                case BULK -> gateway.sendBulk(body, 0);
                case UNRELIABLE -> {
                    if (body.length > UNRELIABLE_PREFIX_BYTES) {
                        var in = new BitReader().wrap(body);
                        int kind = Math.max(Packets.FIRST_UNRELIABLE_KIND, in.readInt(8) & 15);
                        gateway.sendUnreliable(kind, in.readInt(32), Frame.rest(in), 0, 0);
                    }
                }
                case POLL -> poll();
            }
        }

        private void poll() {
            nowNs += Rig.TICK_NS;
            client.poll();
            Crowd crowd = client.crowd();
            crowd.fill(client.world().time(), new float[crowd.count() * Crowd.STRIDE]);
        }
    }

    /** Turns the packets that a real client gets back into frames. */
    private static final class Tap extends BareLink {
        private final List<Frame> frames = new ArrayList<>();

        Tap() {
            super(packet -> {});
        }

        List<Frame> take() {
            frames.add(Frame.of(Action.POLL));
            List<Frame> taken = List.copyOf(frames);
            frames.clear();
            return taken;
        }

        @Override
        public void onReliable(BitReader bunch) {
            byte[] bytes = Frame.rest(bunch);
            if (bytes[0] != Events.MESSAGE
                    || bytes[1] == Messages.UNNUMBERED_CALL
                    || bytes[1] == Messages.LOGGED_MULTICAST) {
                frames.add(Frame.of(Action.RELIABLE, bytes));
            } else if (Numbering.isNumbered(bytes[1])) {
                frames.add(Frame.of(Action.NUMBERED, Numbering.strip(Arrays.copyOfRange(bytes, 1, bytes.length))));
            } else {
                // The client that replays this frame has made no calls, so the acknowledgement becomes 0.
                frames.add(Frame.of(Action.RELIABLE, new byte[] {Events.MESSAGE, Messages.ACK, 0}));
            }
        }

        @Override
        public void onBulk(BitReader bunch) {
            frames.add(Frame.of(Action.BULK, Frame.rest(bunch)));
        }

        @Override
        public boolean onUnreliable(int kind, int tick, BitReader bunch) {
            var out = new BitWriter();
            out.writeInt(kind, 8);
            out.writeInt(tick, 32);
            bunch.drainTo(out::writeBytes);
            return frames.add(Frame.of(Action.UNRELIABLE, out.toBytes()));
        }
    }
}
