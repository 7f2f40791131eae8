package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/**
 * Plays the session in {@code docs/protocol.md} on the real engine, gateway and client, and holds that page's listings to
 * the datagrams that pass. {@code -Dvectors.write=true} writes the listings afresh.
 */
class WorkedExampleTest {
    private static final Path PAGE = Path.of("../docs/protocol.md");
    private static final Pattern LISTING = Pattern.compile("(?s)(<!-- listing: (\\w+) -->\n```\n).*?```");

    private final Map<String, List<String>> listings = new LinkedHashMap<>();
    private final List<byte[]> fromClient = new ArrayList<>();
    private final List<byte[]> fromGateway = new ArrayList<>();
    private final Dissector dissector = new Dissector();
    private byte[] secret;
    private byte[] keys;

    static final class Pawn extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final ServerRpc<String> say = serverRpc("say", String.class, text -> this.hear.call("ok"));
        final ClientRpc<String> hear = clientRpc("hear", String.class, text -> {});
    }

    static final class Crate extends MorpheusActor {
        final Movement movement = movement();
        final Property<String> label = stringProperty("label", 16);
    }

    static final class Game implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Pawn.class, Pawn::new);
            types.add(Crate.class, Crate::new);
        }

        @Override
        public String clientVersion() {
            return "1.0";
        }

        @Override
        public void start(ServerWorld world) {
            world.spawn(Crate.class, crate -> {
                crate.movement.moveTo(3, -2, 0);
                crate.label.set("A");
            });
        }
    }

    @Test
    void thePageListsTheBytesThatPass() throws IOException, GeneralSecurityException {
        play();

        String page = Files.readString(PAGE);
        List<String> named = new ArrayList<>();
        String listed = LISTING.matcher(page).replaceAll(found -> {
            named.add(found.group(2));
            return Matcher.quoteReplacement(found.group(1)
                    + String.join("\n", listings.get(found.group(2))).strip() + "\n```");
        });
        assertThat(named).containsExactlyElementsOf(listings.keySet());
        if (Boolean.getBoolean("vectors.write")) {
            Files.writeString(PAGE, listed);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(listed);
    }

    private void play() throws GeneralSecurityException {
        var world = new Simulation(new Game(), EngineSettings.of(WorldSettings.STANDARD), 1);
        ConnectToken token = world.token("ada", "");
        SimClient client = world.connect(world.gateway(0), token, new Game(), Conditions.PERFECT);
        client.interfere((datagram, isToClient) -> (isToClient ? fromGateway : fromClient).add(datagram));
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        listToken(token.encode());
        listHandshake();
        listSealing(fromClient.get(2));
        List<String> joining = firstWith("welcome", fromGateway);
        int secondTick = indexOf("spawns", joining);
        listings.put("welcome", joining.subList(0, secondTick));
        listings.put("ticks", joining.subList(secondTick, joining.size()));

        forgetAfter(world, Duration.ofMillis(100));
        Pawn pawn = client.own(Pawn.class);
        pawn.movement.moveTo(1.5, -2.75, 0);
        pawn.movement.face(90);
        world.run(Duration.ofMillis(100));
        listings.put("write", firstWith("write", fromClient));
        listings.put("state", firstWith("state", fromGateway));
        assertThat(world.server().actors(Pawn.class).get(0).movement.y()).isEqualTo(-2.75);

        forgetAfter(world, Duration.ZERO);
        pawn.say.call("hi");
        world.run(Duration.ofMillis(100));
        listings.put("call", firstWith("call", fromClient));
        listings.put("answer", firstWith("call", fromGateway));

        forgetAfter(world, Duration.ZERO);
        world.remove(client);
        listings.put("close", firstWith("close", fromClient));
    }

    private void forgetAfter(Simulation world, Duration wait) {
        world.run(wait);
        fromClient.clear();
        fromGateway.clear();
    }

    private void listToken(String text) {
        Listing token = start("token", Base64.getUrlDecoder().decode(text));
        BitReader in = token.in;
        token.bytes(() -> "format " + in.readInt(8));
        token.bytes(() -> in.readVarint() + " gateway: \"" + in.readString() + "\"");
        secret = token.bytes(32, "the secret");
        token.bytes(() -> "the sealed part, after its length of " + in.readBlob().length);
        token.end();
    }

    private void listHandshake() throws GeneralSecurityException {
        Listing hello = handshake("hello", fromClient.get(0));
        hello.bytes(hello.remainingBytes(), "padding, to 48 bytes");

        Listing challenge = handshake("challenge", fromGateway.get(0));
        challenge.bytes(20, "a cookie");
        challenge.bytes(() -> "load " + challenge.in.readInt(16));
        challenge.end();

        Listing connect = handshake("connect", fromClient.get(1));
        connect.bytes(20, "the cookie");
        connect.bytes(8, "the client's key");
        connect.bytes(() -> "attempt number " + connect.in.readInt(32) / 2 + ", which need not resume");
        connect.bytes(() -> "the client's capabilities: " + connect.in.readInt(32));
        connect.bytes(connect.remainingBytes() - 16, "the token's sealed part");
        checkProof(connect, fromClient.get(1));

        Listing accept = handshake("accept", fromGateway.get(1));
        byte[] gatewayRandom = accept.bytes(16, "the gateway's random bytes");
        accept.bytes(4, "the session's id");
        accept.bytes(() -> "the capabilities that both have: " + accept.in.readInt(32));
        checkProof(accept, fromGateway.get(1));
        keys = sign("throng keys".getBytes(UTF_8), Arrays.copyOfRange(fromClient.get(0), 2, 18), gatewayRandom);
        Listing derived = start("keys", keys);
        derived.bytes(16, "seals what the client sends");
        derived.bytes(16, "seals what the gateway sends");
    }

    private Listing handshake(String name, byte[] datagram) {
        Listing listing = start(name, datagram);
        listing.bytes(() -> "kind " + listing.in.readInt(8) + ": " + name + ", version " + listing.in.readInt(8));
        listing.bytes(16, "the client's random bytes");
        return listing;
    }

    private void checkProof(Listing listing, byte[] datagram) throws GeneralSecurityException {
        assertThat(sign(Arrays.copyOf(datagram, datagram.length - 16))).startsWith(listing.bytes(16, "a proof"));
        listing.end();
    }

    private void listSealing(byte[] datagram) throws GeneralSecurityException {
        Listing sealed = start("sealed", datagram);
        sealed.bytes(() -> "kind " + sealed.in.readInt(8) + ": sealed");
        sealed.bytes(4, "the session's id");
        sealed.bytes(() -> "counter " + sealed.in.readInt(24));
        sealed.bytes(sealed.remainingBytes() - 16, "the packet, encrypted");
        sealed.bytes(16, "the tag");
        listings.put("first", dissector.packet(open(datagram, true), true));
    }

    /** The listing of the first of these datagrams whose packet has such a part. */
    @SuppressWarnings("ReferenceEquality")
    private List<String> firstWith(String part, List<byte[]> datagrams) throws GeneralSecurityException {
        boolean isFromClient = datagrams == fromClient;
        for (byte[] datagram : datagrams) {
            List<String> lines =
                    datagram[0] == 6 ? dissector.packet(open(datagram, isFromClient), isFromClient) : List.of();
            if (indexOf(part, lines) >= 0) {
                return lines;
            }
        }
        throw new AssertionError("no packet has a " + part + ": "
                + datagrams.stream().map(HexFormat.of()::formatHex).toList());
    }

    private static int indexOf(String part, List<String> lines) {
        return lines.stream()
                .map(line -> line.matches(".* " + part + "(,.*)?"))
                .toList()
                .indexOf(true);
    }

    private byte[] open(byte[] datagram, boolean isFromClient) throws GeneralSecurityException {
        int header = isFromClient ? 8 : 4;
        byte[] nonce = Arrays.copyOf(Arrays.copyOfRange(datagram, header - 3, header), 12);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(keys, isFromClient ? 0 : 16, 16, "AES"),
                new GCMParameterSpec(128, nonce));
        cipher.updateAAD(datagram, 0, header);
        return cipher.doFinal(datagram, header, datagram.length - header);
    }

    private byte[] sign(byte[]... parts) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret, "HmacSHA256"));
        Arrays.stream(parts).forEach(mac::update);
        return mac.doFinal();
    }

    private Listing start(String name, byte[] bytes) {
        List<String> lines = new ArrayList<>();
        listings.put(name, lines);
        return new Listing(bytes, lines);
    }
}
