package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.Addresses;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Pins the token, the handshake and the seal, at both ends. */
class HandshakeVectorTest {
    private static final Path FILE = Path.of("../docs/vectors/handshake.json");
    private static final HexFormat HEX = HexFormat.of();
    private static final long EPOCH_SECOND = 1_800_000_000;

    private final Map<String, Object> vectors = new LinkedHashMap<>();
    private final Counters counters = new Counters();

    /** Its sequence is the same in every JDK. */
    private final Random random = new Random(1);

    private final byte[] keyBytes = "an example key, which is no key.".getBytes(UTF_8);
    private final TokenKey key = new TokenKey(keyBytes);
    private final GatewayHandshake gateway = new GatewayHandshake(() -> key, random, counters);
    private Seal gatewaySeal;

    @Test
    void bothEndsSendTheBytesInTheFile() throws IOException {
        ConnectToken token =
                key.mint(new Identity("ada", "red", "gala"), List.of("127.0.0.1:7470"), EPOCH_SECOND + 300, random);
        vectors.put("key", HEX.formatHex(keyBytes));
        vectors.put("token", token.encode());
        var dialer = new Dialer(token, random);
        dialer.start(-1, false, 0);

        mailbox(dialer, "hello", "challenge");
        mailbox(dialer, "connect", "accept");
        String connect = (String) vectors.get("connect");
        vectors.put("clientRandom", connect.substring(2 * 2, 2 * 18));
        vectors.put("clientKey", connect.substring(2 * 38, 2 * 46));
        vectors.put(
                "fromClient", seal(dialer.seal(), gatewaySeal, "0000ffff0000000000000000", "010000000100000007000000"));
        vectors.put(
                "fromGateway",
                seal(gatewaySeal, dialer.seal(), "000000000100000007000000", "01000100030000000800000042000e627965"));

        var json = new ObjectMapper();
        if (Boolean.getBoolean("vectors.write")) {
            Files.writeString(FILE, json.writerWithDefaultPrettyPrinter().writeValueAsString(vectors) + "\n");
        }
        assertThat((JsonNode) json.valueToTree(vectors)).isEqualTo(json.readTree(FILE.toFile()));
    }

    private void mailbox(Dialer dialer, String question, String answer) {
        List<byte[]> sent = new ArrayList<>();
        dialer.poll((to, datagram, length) -> sent.add(Arrays.copyOf(datagram, length)), 0);
        assertThat(sent).hasSize(1);
        byte[] reply = gateway.handle(
                sent.get(0), sent.get(0).length, Addresses.parse("127.0.0.1:50000"), EPOCH_SECOND, request -> {
                    GatewayHandshake.Acceptance accepted = request.accept(7, AesGcm.JDK);
                    gatewaySeal = accepted.seal();
                    return accepted.answer();
                });
        assertThat(dialer.handle(reply, reply.length, 0)).isTrue();
        vectors.put(question, HEX.formatHex(sent.get(0)));
        vectors.put(answer, HEX.formatHex(reply));
    }

    private List<Map<String, String>> seal(Seal from, Seal to, String... packets) {
        List<Map<String, String>> pairs = new ArrayList<>();
        for (String packet : packets) {
            byte[] datagram = new byte[Datagrams.MAX_BYTES];
            byte[] opened = new byte[Datagrams.MAX_BYTES];
            int length = from.seal(HEX.parseHex(packet), packet.length() / 2, datagram);
            assertThat(HEX.formatHex(opened, 0, to.open(datagram, length, opened, counters)))
                    .isEqualTo(packet);
            pairs.add(new TreeMap<>(Map.of("packet", packet, "datagram", HEX.formatHex(datagram, 0, length))));
        }
        return pairs;
    }
}
