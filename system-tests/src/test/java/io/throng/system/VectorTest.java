package io.throng.system;

import static io.throng.system.VectorReplay.HEX;
import static io.throng.system.VectorReplay.JSON;
import static io.throng.system.VectorReplay.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Payload;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.MoveTime;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.protocol.internal.packet.Packets;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The vectors that the web client passes too. They are recorded from a simulation, and checked by replaying them. */
class VectorTest {
    private static final Path FILE = Path.of("../docs/vectors/session.json");

    /** The last packet is one too. The first two come before any codebook is used. */
    private static final List<Integer> CHECKPOINTS = List.of(40, 75, 200, 270);

    @BeforeAll
    static void writeIfAsked() throws IOException {
        if (Boolean.getBoolean("vectors.write")) {
            List<String> packets = record();
            Map<String, Object> all = new LinkedHashMap<>(Map.of("packets", packets));
            all.putAll(replay(packets));
            all.put("messages", messages());
            VectorReplay.write(FILE, all);
        }
    }

    @Test
    void theJavaClientDecodesTheSessionAndEncodesTheMessages() throws IOException {
        JsonNode vectors = JSON.readTree(FILE.toFile());

        JsonNode seen = JSON.valueToTree(replay(
                vectors.get("packets").valueStream().map(JsonNode::textValue).toList()));

        assertThat(vectors.get("calls")).isNotEmpty().isEqualTo(seen.get("calls"));
        assertThat(vectors.get("checkpoints")).isNotEmpty().isEqualTo(seen.get("checkpoints"));
        assertThat(vectors.get("messages")).isEqualTo(JSON.valueToTree(messages()));
    }

    /** It ends at rest, and {@code settle} has checked that state against the engine's. */
    private static List<String> record() {
        var game = new Yard();
        var world = new Simulation(game, EngineSettings.of(Yard.SMALL.withPlaces(3, 40)), 7);
        var random = new SplittableRandom(7);
        List<Yard.Shelf> shelves = new ArrayList<>();
        IntStream.range(0, 140)
                .forEach(i -> shelves.add(world.server()
                        .spawn(
                                Yard.Shelf.class,
                                shelf ->
                                        shelf.movement.moveTo(i % 12 * 3.0 - 15, Math.floorDiv(i, 12) * 3.0 - 15, 0))));
        List<String> packets = new ArrayList<>();
        var path = new Conditions(0.1, 40_000_000, 35_000_000, 0.05);
        SimClient client = world.connect(world.gateway(0), world.token("ada", ""), game, path);
        client.client()
                .link()
                .observePackets((packet, offset, length) -> packets.add(HEX.formatHex(packet, 0, length)));
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        Yard.Walker walker = world.server().actors(Yard.Walker.class).get(0);
        Yard.Gem gem = world.server().spawn(Yard.Gem.class, spawned -> spawned.setOwner(walker));
        world.server().focus(walker.authoritativeClient().orElseThrow()).pin(shelves.get(139));
        // The later ticks only move, for long enough that the gateway learns and uses codebooks.
        for (int tick = 0; tick < 930; tick++) {
            switch (tick) {
                // The gateway is short of time, which slows its pace.
                case 200 -> world.gateway(0).setSliceTime(Duration.ofMillis(40));
                case 230 -> world.gateway(0).setSliceTime(Duration.ZERO);
                // A round trip takes longer than a page's period, so a lost version is overtaken by the next.
                case 240 -> client.setConditions(new Conditions(0.3, 350_000_000, 35_000_000, 0));
                // The link is narrow, which slows the pages' chain.
                case 360 -> {
                    client.setConditions(path);
                    client.setLinkKbps(22);
                }
                // An outage leaves it so far behind that it needs a keyframe.
                case 720 -> client.setConditions(new Conditions(1, 0, 0, 0));
                case 860 -> client.setConditions(path);
                case 920 -> client.setLinkKbps(0);
                default -> {}
            }
            // It starts early, so that its codebook has arrived before the link is narrow.
            if (tick >= 300) {
                shelves.forEach(shelf -> jostle(shelf.movement, random));
            }
            for (int i = 0; i < shelves.size(); i += 2) {
                Movement movement = shelves.get(i).movement;
                if (tick >= 120) {
                    double heading = 20 + 45 * Math.floorDiv(i, 2) + 180 * Math.floorDiv(tick, 90);
                    movement.moveTo(
                            movement.x() + 0.11 * Math.cos(Math.toRadians(heading)),
                            movement.y() + 0.11 * Math.sin(Math.toRadians(heading)),
                            i % 8 == 0 ? Math.abs(Math.sin(tick / 5.0)) : 0);
                    movement.face(heading);
                    continue;
                }
                movement.moveTo(
                        movement.x() + 0.15 * Math.cos(i + tick / 9.0),
                        movement.y() + 0.15 * Math.sin(i + tick / 9.0),
                        i % 8 == 0 ? Math.abs(Math.sin(tick / 5.0)) : 0);
                movement.face(7 * tick + i);
            }
            if (tick < 120) {
                stir(world.server(), shelves, walker, gem, random);
            }
            world.run(Duration.ofMillis(32));
        }
        world.settle();
        return packets;
    }

    /** So small a world fills a narrow link only if its moves cannot be predicted. */
    private static void jostle(Movement movement, SplittableRandom random) {
        movement.moveTo(
                movement.x() + random.nextDouble(-0.5, 0.5),
                movement.y() + random.nextDouble(-0.5, 0.5),
                random.nextDouble(2));
        movement.face(random.nextDouble(360));
    }

    private static void stir(
            ServerWorld server, List<Yard.Shelf> shelves, Yard.Walker walker, Yard.Gem gem, SplittableRandom random) {
        Yard.Shelf near = server.near(Vector3.ZERO, 100, Yard.Shelf.class).get(random.nextInt(3));
        int number = server.tick();
        near.numbers.add(random.nextInt(near.numbers.size() + 1), -number);
        switch (number % 12) {
            case 0 -> near.label.set("é" + number);
            case 1 -> near.numbers.remove(0);
            case 2 -> near.creak.call(new Yard.Parcel("m" + number, Optional.of(gem), Optional.of(near)));
            case 3 -> walker.deliver.call(Yard.Parcel.of("r" + number));
            case 4 -> walker.toss.call(Yard.Parcel.of("u" + number));
            case 5 -> gem.facets.add(number);
            case 6 -> server.destroy(shelves.set(random.nextInt(139), server.spawn(Yard.Shelf.class)));
            case 7 -> shelves.get(random.nextInt(139)).movement.teleport(random.nextDouble(-20, 20), 3, -1);
            case 8 -> near.scale.set(new Vector3(1, 2, number / 100.0));
            case 9 -> near.serial.set(-1234567890123456789L + number);
            case 10 -> {
                near.secrets.add("s" + number);
                near.setOwner(walker);
            }
            default -> shelves.stream().filter(shelf -> random.nextBoolean()).forEach(MorpheusActor::clearOwner);
        }
    }

    private static Map<String, Object> replay(List<String> packets) {
        Set<Integer> levelsWithCodebooks = new TreeSet<>();
        var forms = new StateForms();
        int[] packetTick = {0};
        var replay = new VectorReplay(new Yard(), world -> (proxy, method, arguments) -> {
            if (method.getName().equals("onCodebook")) {
                levelsWithCodebooks.add((int) ((BitReader) arguments[1]).peek() & 3);
            }
            Object result = world.invoke(proxy, method, arguments);
            if (method.getName().equals("onState") && result.equals(true)) {
                forms.add((Level) arguments[0], (int) arguments[1], (BitReader) arguments[2]);
                if ((int) arguments[1] != packetTick[0]) {
                    forms.seen.add(StateForms.Form.KEYFRAME_ON_THE_BULK_STREAM);
                }
            }
            return result;
        });
        List<Object> checkpoints = new ArrayList<>();
        for (int count = 1; count <= packets.size(); count++) {
            byte[] packet = HEX.parseHex(packets.get(count - 1));
            packetTick[0] =
                    ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
            replay.give(packet);
            if (count == CHECKPOINTS.get(1)) {
                assertThat(forms.seen)
                        .as("a port passes the first two checkpoints before it has codebooks")
                        .doesNotContain(
                                StateForms.Form.PREDICTED_RANGE_CODED_PAGE,
                                StateForms.Form.UNPREDICTED_RANGE_CODED_PAGE,
                                StateForms.Form.BLOCK_WITH_CODEBOOK);
            }
            if (CHECKPOINTS.contains(count) || count == packets.size()) {
                checkpoints.add(replay.checkpoint(count));
            }
        }
        assertThat(replay.link.disconnect()).isNull();
        assertThat(levelsWithCodebooks).containsExactly(0, 1);
        assertThat(forms.seen).containsExactly(StateForms.Form.values());
        assertThat(packets)
                .as("a pace other than full")
                .anyMatch(packet -> (HEX.parseHex(packet)[Packets.HEADER_BYTES - 1] & 0xFF) > Packets.FULL_PACE);
        return new TreeMap<>(Map.of("checkpoints", checkpoints, "calls", replay.calls));
    }

    private static List<Object> messages() {
        long actor = ActorId.of(300, 2);
        var values = new ActorValues(
                ActorClasses.of(new Yard()).get(Yard.Walker.class).type());
        System.arraycopy(new int[] {150, -275, 0, 0x4000}, 0, values.fields, 0, 4);
        var write = new BitWriter();
        Messages.writeWrite(write, actor, 1, 0, values, property -> property <= 1);
        new MoveTime(4000, MoveTime.NOT_CHOSEN, Double.NaN).write(write);
        var mailbox = new Mailbox();
        mailbox.add(
                Messages.CALL,
                Messages.callViewing(
                        actor, values.type.rpc("say"), Codecs.of(String.class).encode("hé"), 2.5, 78));
        mailbox.add(Messages.FOCUS, new FocusValue(new Vector3(1.5, -2, 0), 0, List.of(actor)).encode());
        var transfers = new TransferEnd(
                new GameGuard(new Counters()),
                new Counters(),
                body -> mailbox.add(Messages.TRANSFER, body),
                null,
                1024,
                0);
        transfers.receive(Payload.of("abc".getBytes(UTF_8)).id());
        return List.of(
                message(
                        "write 1 to Walker 300.2, with no correction seen: movement at 1.5, -2.75, 0 and a yaw of 90, with 0 teleports and the stamp 4000",
                        write.toBytes()),
                message("message 1, a call of say(\"hé\") on Walker 300.2, viewing the time 2.5 s", mailbox.poll()),
                message("message 2, a focus on the point 1.5, -2, 0 with 300.2 pinned", mailbox.poll()),
                message(
                        "message 3, a want with tag 1 for the payload \"abc\", from 0 in chunks of 1024",
                        mailbox.poll()));
    }
}
