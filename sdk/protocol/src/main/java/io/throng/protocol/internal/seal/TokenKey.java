package io.throng.protocol.internal.seal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The keys that a game's backend shares with its gateways. The first mints connect tokens, and any opens them. Any thread. */
public final class TokenKey {
    public static final int BYTES = 32;

    private final List<SecretKeySpec> keys;
    private final List<Long> ids;

    @SuppressWarnings("ArrayRecordComponent")
    record Contents(long expiresEpochSecond, byte[] secret, Identity player) {
        Ticket ticket(Attempt attempt) {
            return new Ticket(hash(secret, "throng id"), player.world(), player.id(), player.data(), attempt);
        }
    }

    public TokenKey(byte[] bytes) {
        this(List.of(bytes));
    }

    public TokenKey(List<byte[]> all) {
        all.forEach(bytes -> Check.range("the bytes in a token key", bytes.length, BYTES, BYTES));
        keys = all.stream().map(bytes -> new SecretKeySpec(bytes, "AES")).toList();
        ids = all.stream().map(bytes -> hash(bytes, "throng key id")).toList();
    }

    /** Names the key that mints, without giving it away. */
    public long mintingId() {
        return ids.get(0);
    }

    /** Whether one of these keys has that {@link #mintingId}, and so opens the tokens that it mints. */
    public boolean accepts(long mintingId) {
        return ids.contains(mintingId);
    }

    public static TokenKey generate(RandomGenerator random) {
        return new TokenKey(Crypto.random(random, BYTES));
    }

    public ConnectToken mint(Identity player, List<String> gateways, long expiresEpochSecond, RandomGenerator random) {
        byte[] secret = Crypto.random(random, ConnectToken.SECRET_BYTES);
        byte[] nonce = Crypto.random(random, AesGcm.NONCE_BYTES);
        var plain = new BitWriter();
        plain.writeLong(expiresEpochSecond);
        plain.writeBytes(secret, 0, secret.length);
        plain.writeString(player.world());
        plain.writeString(player.id());
        plain.writeString(player.data());
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, keys.get(0), nonce).doFinal(plain.toBytes());
            byte[] sealed = ByteBuffer.allocate(nonce.length + encrypted.length)
                    .put(nonce)
                    .put(encrypted)
                    .array();
            return new ConnectToken(gateways, secret, sealed);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM failed", e);
        }
    }

    /** Returns null unless one of these keys sealed it. */
    @Nullable
    Contents open(byte[] sealed) {
        return keys.stream()
                .map(key -> open(key, sealed))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Contents open(SecretKeySpec key, byte[] sealed) {
        if (sealed.length < AesGcm.NONCE_BYTES + AesGcm.TAG_BYTES) {
            return null;
        }
        try {
            var in = new BitReader()
                    .wrap(cipher(Cipher.DECRYPT_MODE, key, sealed)
                            .doFinal(sealed, AesGcm.NONCE_BYTES, sealed.length - AesGcm.NONCE_BYTES));
            long expiry = in.readLong();
            byte[] secret = in.readBytes(ConnectToken.SECRET_BYTES);
            String world = in.readString();
            return new Contents(expiry, secret, new Identity(in.readString(), in.readString(), world));
        } catch (GeneralSecurityException | MalformedException | SetupException e) {
            return null;
        }
    }

    private static long hash(byte[] secret, String purpose) {
        return ByteBuffer.wrap(Crypto.hmac(secret).doFinal(purpose.getBytes(UTF_8)))
                .getLong();
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] startsWithNonce) throws GeneralSecurityException {
        Cipher cipher = Crypto.aesGcm();
        cipher.init(mode, key, new GCMParameterSpec(AesGcm.TAG_BYTES * 8, startsWithNonce, 0, AesGcm.NONCE_BYTES));
        cipher.updateAAD(new byte[] {ConnectToken.FORMAT});
        return cipher;
    }
}
