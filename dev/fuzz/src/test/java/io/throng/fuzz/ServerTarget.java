package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.BitReader;
import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** Arbitrary input from an admitted client, to a real gateway and engine. It must not harm another player. */
final class ServerTarget implements Target {
    enum Action {
        RELIABLE,
        NUMBERED,
        BULK,
        UNRELIABLE,
        /** The bunches of a packet, and before them the acknowledgements and tick of its header. */
        PACKET,
        TICK,
        /** Ticks on which all that the client is sent is lost. */
        OUTAGE
    }

    private static final int SEQUENCE_BYTES = 2;
    private static final int OUTAGE_TICKS = 4;

    @Override
    public List<byte[]> seeds() {
        var rig = new Rig();
        rig.join(rig.connect("bystander"));
        ClientRuntime client = rig.join(rig.connect("player"));
        var tap = new Tap(client.link().connectionId());
        rig.up.tap = tap;
        List<byte[]> seeds = new ArrayList<>();
        List<Frame> all = new ArrayList<>();
        Script.play(rig, client, () -> {
            seeds.add(Frame.join(tap.frames));
            all.addAll(tap.frames);
            tap.frames.clear();
        });
        all.stream().filter(frame -> frame.body().length > 0).forEach(frame -> seeds.add(Frame.join(List.of(frame))));
        seeds.add(Frame.join(all));
        new BareLink(packet -> seeds.add(Frame.join(
                        List.of(Frame.of(Action.PACKET, Arrays.copyOfRange(packet, SEQUENCE_BYTES, packet.length))))))
                .sendUnreliable(StateBunches.WRITE, 1, all.get(0).body(), 0, 0);

        var match = new Match();
        match.play(all);
        Zoo.Keeper played = match.keeperOf("player");
        check(played.status.get().equals("busy") && played.swaps == 1, "the seeds do not play back");
        return seeds;
    }

    @Override
    public Consumer<byte[]> prepare() {
        var match = new Match();
        return input -> match.play(Frame.split(input));
    }

    /** A world with two players: a real client as the bystander, and a bare link that sends whatever the frames say. */
    static final class Match {
        final Rig rig = new Rig();

        private final ClientRuntime bystander = rig.join(rig.connect("bystander"));
        private final Numbering numbering = new Numbering();
        private final Queue<byte[]> heard = new ArrayDeque<>();
        private final Consumer<byte[]> toGateway = rig.connectBare("player", heard::add);
        final List<Long> receipts = new ArrayList<>();
        final List<byte[]> events = new ArrayList<>();
        final BareLink player = new BareLink(this::transmit) {
            @Override
            public void onDelivered(long receipt) {
                receipts.add(receipt);
            }

            @Override
            public void onReliable(BitReader bunch) {
                events.add(Frame.rest(bunch));
            }
        };
        private byte[] replacement;

        Match() {
            rig.runUntil(
                    "the player was not admitted",
                    () -> rig.server().connections().size() == 2);
            tick();
            tick();
        }

        Zoo.Keeper keeperOf(String playerId) {
            return rig.server().connections().stream()
                    .filter(connection -> connection.playerId().equals(playerId))
                    .findFirst()
                    .flatMap(connection -> connection.player(Zoo.Keeper.class))
                    .orElseThrow(() -> new AssertionError("the " + playerId + " has been thrown out"));
        }

        void play(List<Frame> frames) {
            List<Object> before = othersValues();
            frames.forEach(this::perform);
            tick();
            tick();
            check(before.equals(othersValues()), "a client changed what it has no authority over");
            // The engine would blame the gateway for such an exception, and drop the others' input in the same batch.
            long brokenBatches = rig.engine.world().parts.counters.get(LinkCounter.LINK_MESSAGES_MALFORMED);
            check(brokenBatches == 0, "a client's message threw out of the engine's input dispatcher");

            Zoo.Keeper own = bystander.own(Zoo.Keeper.class).orElseThrow();
            own.ask.call(Zoo.note(bystander.world(), ""));
            rig.runUntil("the bystander's call was not answered", () -> own.echoes > 0);
            check(bystander.state() == ThrongClient.State.PLAYING, "the bystander was disconnected");
        }

        private List<Object> othersValues() {
            return List.of(
                    keeperOf("bystander").values(),
                    rig.server().actors(Zoo.Keeper.class).stream().allMatch(keeper -> keeper.wage.get() == 0),
                    rig.server().actors(Zoo.Animal.class).stream()
                            .map(animal -> animal.movement.pose())
                            .toList());
        }

        private void perform(Frame frame) {
            byte[] body = frame.body();
            switch (frame.action(Action.values())) {
                case RELIABLE -> player.sendReliable(body, rig.nowNs);
                case NUMBERED -> player.sendReliable(numbering.bunchOf(body), rig.nowNs);
                case BULK -> player.sendBulk(body, rig.nowNs);
                case UNRELIABLE -> {
                    if (body.length > 0) {
                        player.sendUnreliable(StateBunches.WRITE, 0, body, 0, rig.nowNs);
                    }
                }
                case PACKET -> {
                    replacement = frame.upTo(Packets.MAX_BYTES - SEQUENCE_BYTES);
                    player.flush(rig.nowNs);
                }
                case TICK -> tick();
                case OUTAGE -> {
                    for (int ticks = 0; ticks < OUTAGE_TICKS; ticks++) {
                        rig.tick();
                    }
                    heard.clear();
                }
            }
        }

        private void transmit(byte[] packet) {
            byte[] sent = packet;
            if (replacement != null) {
                sent = Arrays.copyOf(packet, SEQUENCE_BYTES + replacement.length);
                System.arraycopy(replacement, 0, sent, SEQUENCE_BYTES, replacement.length);
                replacement = null;
            }
            toGateway.accept(sent);
        }

        void tick() {
            rig.tick();
            for (byte[] packet = heard.poll(); packet != null; packet = heard.poll()) {
                player.link.receive(packet, packet.length, rig.nowNs);
            }
            player.flush(rig.nowNs);
        }
    }

    /** Turns what the gateway forwards of one real client back into frames. */
    private static final class Tap implements Consumer<byte[]>, UplinkReader.Listener {
        final List<Frame> frames = new ArrayList<>();

        private final int player;

        Tap(int player) {
            this.player = player;
        }

        @Override
        public void accept(byte[] message) {
            int before = frames.size();
            new UplinkReader().read(new UnsafeBuffer(DownlinkTarget.payloadOf(message)), this);
            if (frames.size() > before) {
                frames.add(Frame.of(Action.TICK));
            }
        }

        @Override
        public void onInput(int connectionId, BitReader payload) {
            byte[] message = Frame.rest(payload);
            if (connectionId == player) {
                frames.add(
                        switch (message[0]) {
                            case Messages.WRITE, Messages.UNNUMBERED_CALL, Messages.DRIVE_INPUT ->
                                Frame.of(Action.UNRELIABLE, message);
                            case Messages.CHUNK -> Frame.of(Action.BULK, message);
                            case Messages.ACK ->
                                Frame.of(Action.RELIABLE, new byte[] {Events.MESSAGE, Messages.ACK, message[1]});
                            case Messages.MULTICAST_ACK -> Frame.of(Action.RELIABLE, asEvent(message));
                            default -> Frame.of(Action.NUMBERED, Numbering.strip(message));
                        });
            }
        }

        private static byte[] asEvent(byte[] message) {
            return ByteBuffer.allocate(1 + message.length)
                    .put((byte) Events.MESSAGE)
                    .put(message)
                    .array();
        }

        @Override
        public void onAttach(long worldId, int lastTick) {}

        @Override
        public void onConnect(int sessionId, Ticket ticket) {}

        @Override
        public void onDisconnect(int sessionId) {}
    }
}
