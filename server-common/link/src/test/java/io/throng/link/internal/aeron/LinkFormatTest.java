package io.throng.link.internal.aeron;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.batch.LevelReason;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.Replay;
import io.throng.link.internal.batch.UplinkReader;
import io.throng.link.internal.batch.UplinkWriter;
import io.throng.link.internal.batch.ValueReason;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.link.internal.sbe.HelloEncoder;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Vector3;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Pins the engine link. A change that fails this is a new version of the schema, with a fixture of its own. */
class LinkFormatTest {
    private static final Path FIXTURE = Path.of("src/test/resources/version-" + HelloEncoder.SCHEMA_VERSION + ".link");
    private static final HexFormat HEX = HexFormat.of();
    private static final byte[] BYTES = {1, 2, 3};

    private final List<String> heard = new ArrayList<>();

    static final class Crate extends MorpheusActor {
        final Movement movement = movement();
    }

    @Test
    void everyMessageIsWrittenAsInTheFixture() throws IOException {
        List<String> written = List.of(handshake(), chunkOf(uplink()), chunkOf(downlink()));
        if (Boolean.getBoolean("fixture.write")) {
            Files.write(FIXTURE, written, StandardOpenOption.CREATE_NEW);
        }
        assertThat(written).isEqualTo(Files.readAllLines(FIXTURE));
    }

    @Test
    void anEngineReadsTheFixture() throws IOException {
        new UplinkReader().read(fixtureChunk(1).payload(), recorder(UplinkReader.Listener.class));

        assertThat(heard)
                .containsExactly(
                        "onAttach[5, 6]",
                        "onConnect[7, " + ticket() + "]",
                        "onInput[8, [1, 2, 3]]",
                        "onDisconnect[7]",
                        "onExplanation[20, " + delivery() + "]",
                        "onExplanation[21, null]");
    }

    @Test
    void aGatewayReadsTheFixture() throws IOException {
        var batch = new Batch();
        DirectBuffer payload = fixtureChunk(2).payload();
        batch.append(payload, 0, payload.capacity());

        new DownlinkReader()
                .read(
                        batch,
                        recorder(DownlinkReader.WorldListener.class),
                        recorder(DownlinkReader.SessionListener.class));

        assertThat(heard)
                .containsExactly(
                        "onWorld[5, é, [1, 2, 3]]",
                        "onTick[6]",
                        "onSpawn[7, 8, 9, 10, [100, -200, 300, 400]]",
                        "onOwner[7, 11]",
                        "onHidden[7, false]",
                        "onUpdate[7, 0, 2, [-5, -200, 300, 400]]",
                        "onStep[7, 1, -256, 255, 65535]",
                        "onBlob[7, 1, [1, 2, 3]]",
                        "onArray[7, 2, [1, 2, 3]]",
                        "onOwner[7, 12]",
                        "onBoosted[[7, 9]]",
                        "onAddressed[7, 3, 13]",
                        "onMulticast[[EVERYONE, 0, 1, true, CLIENT, [1, 2, 3], null]]",
                        "onMulticast[[GROUP, 13, 2, false, SERVER, [1, 2, 3], null]]",
                        "onMulticast[[MIDGROUND, 7, 3, false, SERVER, [1, 2, 3], null]]",
                        "onMulticast[[FOREGROUND, 7, 4, true, SERVER, [1, 2, 3], null]]",
                        "onMulticast[[RADIUS, 0, 6, true, FLOODER, [1, 2, 3], Sphere[x=1.5, y=-2.0, z=3.0, radius=40.0]]]",
                        "onHidden[7, true]",
                        "onDestroy[7]",
                        "onAdmitted[14, 15]",
                        "onFocus[14, " + FocusValue.DEFAULT + "]",
                        "onMember[3, 14, 13, true]",
                        "onCall[[SESSION, 14, 5, true, SERVER, [1, 2, 3], null]]",
                        "onReplay[" + Arrays.deepToString((Object[]) shown(replay())) + "]",
                        "onPayloadPart[16, 17, 4, [1, 2]]",
                        "onPump[14, 18, 16, 4, 512]",
                        "onDropPayload[16]",
                        "onTokenKey[19]",
                        "onEnded[14, KICKED, bye]",
                        "onExplain[20, 14, 7]");
    }

    /** A hello, its welcome, and the first sealed message of each direction. */
    private static String handshake() {
        var secret = new ClusterSecret(List.of("k".repeat(32).getBytes(UTF_8)));
        var hello = secret.prove(new Greeting.Hello(2, true, 3, "p".repeat(32).getBytes(UTF_8), Greeting.blank()), 1);
        var welcome = new Greeting.Welcome(4, 1 << 20, "e".repeat(32).getBytes(UTF_8), Greeting.blank());
        ClusterSecret.LinkKeys keys = secret.derive(hello, welcome);
        return Stream.of(
                        hello.encode(),
                        welcome.withProof(keys.engineProof()).encode(),
                        LinkAuthenticatorTest.sealed(keys.uplink(), "")[0],
                        LinkAuthenticatorTest.sealed(keys.downlink(), "tick")[0])
                .map(HEX::formatHex)
                .collect(Collectors.joining(" "));
    }

    private static Ticket ticket() {
        return new Ticket(9, "gala", "ada", "é", new Attempt(10, 11, true, 12)).withIntroduction(BYTES);
    }

    private static Delivery delivery() {
        return new Delivery(
                new Delivery.Client(Delivery.State.JOINING, "full", 22),
                Level.MIDGROUND,
                EnumSet.allOf(LevelReason.class),
                new Delivery.Ranking(
                        new Vector3(1, 2, 3), 4.5, new Delivery.Places(5, 6, 7.5), new Delivery.Places(8, 9, null)),
                List.of(100, -200),
                List.of(Set.of(), EnumSet.allOf(ValueReason.class)));
    }

    private static Batch uplink() {
        var out = new UplinkWriter();
        out.attach(5, 6);
        out.connect(7, ticket());
        out.input(8, BYTES, 0, BYTES.length);
        out.disconnect(7);
        out.explanation(20, delivery());
        out.explanation(21, null);
        return out;
    }

    private static Batch downlink() {
        var values = new ActorValues(ActorClasses.of(types -> types.add(Crate.class, Crate::new))
                .get(Crate.class)
                .type());
        System.arraycopy(new int[] {100, -200, 300, 400}, 0, values.fields, 0, 4);
        var out = new DownlinkWriter();
        out.world(5, "é", BYTES);
        out.tick(6);
        out.spawn(ActorId.of(7, 8), 9, 10, 11, false, values);
        out.update(7, new int[] {1, -5, 1, 2}, 0, 2);
        out.endUpdates();
        out.step(7, 1, -256, 255, 65_535);
        out.endSteps();
        out.blob(7, 1, BYTES);
        out.array(7, 2, BYTES);
        out.owner(7, 12);

        out.boosted(new int[] {7, 9});
        out.addressed(7, 3, 13);
        out.call(new Call(Audience.EVERYONE, 0, 1, true, Caller.CLIENT, BYTES, null));
        out.call(new Call(Audience.GROUP, 13, 2, false, BYTES));
        out.call(new Call(Audience.MIDGROUND, 7, 3, false, BYTES));
        out.call(new Call(Audience.FOREGROUND, 7, 4, true, BYTES));
        out.call(new Call(Audience.RADIUS, 0, 6, true, Caller.FLOODER, BYTES, new Call.Sphere(1.5, -2, 3, 40)));
        out.hidden(7, true);
        out.destroy(7);
        out.admitted(14, 15);
        out.focus(14, FocusValue.DEFAULT);
        out.member(3, 14, 13, true);
        out.call(new Call(Audience.SESSION, 14, 5, true, BYTES));
        out.replay(replay());
        out.payloadPart(16, 17, 4, BYTES, 2);
        out.pump(14, 18, 16, 4, 512);
        out.dropPayload(16);
        out.tokenKey(19);
        out.ended(14, DisconnectReason.KICKED, "bye");
        out.explain(20, 14, 7);
        return out;
    }

    private static Replay replay() {
        var sphere = new Call.Sphere(1.5, -2, 3, 40);
        return new Replay(
                List.of(new Replay.Logged(21, Audience.RADIUS, 7, Caller.CLIENT, 10, 11, sphere, BYTES)),
                List.of(new Replay.Departed(ActorId.of(7, 8), 9, 10, 11, BYTES)),
                List.of(new Replay.Receiver(14, 20, 22, List.of(new Replay.Span(13, 19, 23)), 1000, true)));
    }

    private static String chunkOf(Batch batch) {
        var hex = new StringBuilder();
        new Backlog(2, new Outlet() {
                    @Override
                    public boolean offer(DirectBuffer buffer, int offset, int length) {
                        byte[] bytes = new byte[length];
                        buffer.getBytes(offset, bytes);
                        hex.append(HEX.formatHex(bytes));
                        return true;
                    }

                    @Override
                    public void close() {}
                })
                .add(3, batch, ChunkKind.LAST);
        return hex.toString();
    }

    private static Chunk fixtureChunk(int line) throws IOException {
        byte[] bytes = HEX.parseHex(Files.readAllLines(FIXTURE).get(line));
        var chunk = new Chunk();
        assertThat(chunk.wrap(new UnsafeBuffer(bytes), 0, bytes.length)).isTrue();
        return chunk;
    }

    private <T> T recorder(Class<T> listener) {
        return listener.cast(Proxy.newProxyInstance(
                listener.getClassLoader(), new Class<?>[] {listener}, (proxy, method, arguments) -> {
                    if (method.getName().startsWith("on")) {
                        heard.add(method.getName()
                                + Arrays.deepToString(Stream.of(arguments)
                                        .map(LinkFormatTest::shown)
                                        .toArray()));
                    }
                    return null;
                }));
    }

    /** Fields come in an array that is reused, of which four are the crate's. */
    private static Object shown(Object argument) {
        if (argument instanceof Call call) {
            return new Object[] {
                call.audience(),
                call.target(),
                call.order(),
                call.isReliable(),
                call.caller(),
                call.payload(),
                call.sphere()
            };
        }
        if (argument instanceof Replay replay) {
            // A record shows an array only by its identity.
            return new Object[] {
                replay.toString().replaceAll("\\[B@\\w+", ""),
                replay.calls().get(0).message(),
                replay.departed().get(0).message()
            };
        }
        if (argument instanceof BitReader reader) {
            return reader.readBytes(reader.remainingBits() / 8);
        }
        return argument instanceof int[] fields ? Arrays.copyOf(fields, Math.min(4, fields.length)) : argument;
    }
}
