package io.throng.system;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.base.internal.counters.Counters;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.link.Outbox;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.world.ClientWorld;
import io.throng.model.GameMode;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A Java client that is given recorded packets, and describes what it makes of them in the form of {@code docs/vectors}. */
final class VectorReplay {
    static final ObjectMapper JSON = new ObjectMapper();
    static final HexFormat HEX = HexFormat.of();

    final ClientWorld world;
    final ClientLink link;
    final List<Object> calls = new ArrayList<>();

    /** @param watch wraps the handler that passes the link's news on to the world */
    VectorReplay(GameMode game, UnaryOperator<InvocationHandler> watch) {
        var counters = new Counters();
        world = new ClientWorld(game, Runnable::run, () -> 0, counters);
        var listener = (LinkListener) Proxy.newProxyInstance(
                VectorReplay.class.getClassLoader(),
                new Class<?>[] {LinkListener.class},
                watch.apply((proxy, method, arguments) -> {
                    if (method.getName().equals("onCall")) {
                        note((Messages.Call) arguments[0]);
                    }
                    return method.invoke(world.listener(), arguments);
                }));
        var random = new SplittableRandom(1);
        ConnectToken token = TokenKey.generate(random).mint(new Identity("ada", ""), List.of(), 0, random);
        link = new ClientLink(
                new Dialer(token, random),
                listener,
                (gateway, datagram, length) -> {},
                new ClientLink.Buffers(),
                counters,
                0);
        world.attach(link);
    }

    static void write(Path file, Map<String, Object> vectors) throws IOException {
        Files.writeString(
                file,
                JSON.writeValueAsString(vectors).replace("},{", "},\n{").replaceAll("(\\p{XDigit}{24}\"),\"", "$1,\n\"")
                        + "\n");
    }

    static Map<String, String> message(String means, byte[] bytes) {
        return new TreeMap<>(Map.of("means", means, "bytes", HEX.formatHex(bytes)));
    }

    void give(byte[] packet) {
        link.onPacket(packet, packet.length, 0);
    }

    /** Starts a new session, as the link does by itself once a gateway has accepted it. The vectors have no second handshake. */
    void resume() {
        try {
            Method startAgain = ClientLink.class.getDeclaredMethod("startAgain", long.class);
            startAgain.setAccessible(true);
            startAgain.invoke(link, 0L);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("ClientLink.startAgain", e);
        }
    }

    /** The unacknowledged messages, which must be calls with numbers below 128. Their two times are zeroed, since each client has its own. */
    List<String> outboxWithoutTimes() {
        try {
            Field mailbox = Outbox.class.getDeclaredField("mailbox");
            mailbox.setAccessible(true);
            return ((Mailbox) mailbox.get(link.outbox()))
                    .outbox().stream()
                            .map(HEX::formatHex)
                            .map(hex -> hex.substring(0, 4) + "0".repeat(16) + hex.substring(20))
                            .toList();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Outbox.mailbox", e);
        }
    }

    /** @param after how many packets have been given */
    Map<String, Object> checkpoint(int after) {
        return new TreeMap<>(Map.of(
                "after",
                after,
                "actors",
                world.replica().actors().map(VectorReplay::describe).toList()));
    }

    private void note(Messages.Call call) {
        world.replica()
                .actors()
                .filter(actor -> actor.id() == call.actorId())
                .forEach(actor -> calls.add(new TreeMap<>(Map.of(
                        "slot",
                        ActorId.slot(call.actorId()),
                        "rpc",
                        actor.values().type.rpcs().get(call.rpc()).name(),
                        "argument",
                        HEX.formatHex(call.argument())))));
    }

    private static Map<String, Object> describe(ReplicaActor actor) {
        ActorValues values = actor.values();
        return new TreeMap<>(Map.of(
                "slot", ActorId.slot(actor.id()),
                "generation", ActorId.generation(actor.id()),
                "type", values.type.name(),
                "level", Levels.index(actor.level()),
                "owned", actor.isOwned(),
                "lanes", values.fields.clone(),
                "blobs", Arrays.stream(values.blobs).map(HEX::formatHex).toList(),
                "arrays",
                        Arrays.stream(values.arrays)
                                .map(array -> array.asList().stream()
                                        .map(HEX::formatHex)
                                        .toList())
                                .toList()));
    }
}
