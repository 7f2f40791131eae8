package io.throng.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.admission.Ticket;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.tokens.internal.KeyFiles;
import io.throng.tokens.internal.KeyWatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokensTest {
    private final long now = Instant.now().getEpochSecond();

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void makeKeys() {
        file = folder.resolve("token.key");
        KeyFiles.createIfMissing(file);
    }

    @Test
    void aTokenNamesItsPlayerAndWorldUntilItExpires() {
        String token = Tokens.fromKeyFile(file)
                .forWorld("concert")
                .forGateways("[::1]:7470")
                .withLife(Duration.ofHours(1))
                .mint("ada", "vip");

        Ticket ticket = check(new KeyWatch(file), token, now);
        assertThat(List.of(ticket.world(), ticket.playerId(), ticket.playerData()))
                .containsExactly("concert", "ada", "vip");
        assertThat(ConnectToken.parse(token).gateways()).containsExactly("[::1]:7470");
        assertThat(check(new KeyWatch(file), token, now + 7200)).isNull();
    }

    @Test
    void aRotationRefusesNobodyWhicheverCopyChangesFirst() {
        Tokens tokens = Tokens.fromKeyFile(file).forGateways("h:1");
        var gateway = new KeyWatch(file);
        String old = tokens.mint("ada", "");

        KeyFiles.rotate(file);
        String fresh = tokens.mint("bob", "");
        assertThat(check(gateway, fresh, now)).isNotNull();
        gateway.refresh();
        assertThat(check(gateway, old, now)).isNotNull();

        KeyFiles.rotate(file);
        gateway.refresh();
        assertThat(check(gateway, old, now)).isNull();
        assertThat(check(gateway, fresh, now)).isNotNull();
    }

    @Test
    void aDamagedFileLeavesTheKeysAsTheyWere() throws IOException {
        var gateway = new KeyWatch(file);
        Tokens tokens = Tokens.fromKeyFile(file).forGateways("h:1");
        Files.writeString(file, "# keys\nhalf a ke");

        gateway.refresh();

        assertThat(check(gateway, tokens.mint("ada", ""), now)).isNotNull();
        assertThatThrownBy(() -> Tokens.fromKeyFile(file))
                .hasMessageStartingWith("line 2 of")
                .hasMessageNotContaining("half a");
    }

    @Test
    void aKeyMayHaveABomCommentsAndCrlf() throws IOException {
        String text = "\uFEFF# present\r\n\r\n " + Files.readAllLines(file).get(0) + " # ok\r\n";

        assertThat(check(
                        new KeyWatch(file),
                        Tokens.fromKey(text).forGateways("h:1").mint("ada", ""),
                        now))
                .isNotNull();
    }

    /** Mints from the protocol document without Throng's code, as a backend in another language would. */
    @Test
    void theDocumentedFormatIsAccepted() throws Exception {
        byte[] secret = new byte[32];
        byte[] nonce = new byte[12];
        ByteBuffer plain = ByteBuffer.allocate(8 + 32 + 2 + 4 + 1)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(now + 60)
                .put(secret)
                .put("\1w\3ada\0".getBytes(UTF_8));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(
                        Base64.getDecoder().decode(Files.readAllLines(file).get(0)), "AES"),
                new GCMParameterSpec(128, nonce));
        cipher.updateAAD(new byte[] {1});
        byte[] sealed = cipher.doFinal(plain.array());
        ByteBuffer token = ByteBuffer.allocate(6 + 32 + 1 + 12 + sealed.length)
                .put("\1\1\3h:1".getBytes(UTF_8))
                .put(secret)
                .put((byte) (12 + sealed.length))
                .put(nonce)
                .put(sealed);

        assertThat(check(
                                new KeyWatch(file),
                                Base64.getUrlEncoder().withoutPadding().encodeToString(token.array()),
                                now)
                        .world())
                .isEqualTo("w");
    }

    private static Ticket check(KeyWatch keys, String token, long epochSecond) {
        return new GatewayHandshake(keys, new SplittableRandom(1), new Counters())
                .check(GatewayHandshake.streamRequest(token), epochSecond, reason -> {});
    }
}
