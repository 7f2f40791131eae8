package io.throng.protocol.internal.seal;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.settings.SetupException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The key that a game's backend shares with its gateways. It mints connect tokens and opens them. Any thread. */
public final class TokenKey {
    public static final int BYTES = 32;

    private final SecretKeySpec key;

    @SuppressWarnings("ArrayRecordComponent")
    record Contents(long expiresEpochSecond, byte[] secret, Identity player) {}

    public TokenKey(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("a token key has " + BYTES + " bytes, not " + bytes.length);
        }
        key = new SecretKeySpec(bytes, "AES");
    }

    public static TokenKey generate(RandomGenerator random) {
        return new TokenKey(Crypto.random(random, BYTES));
    }

    public ConnectToken mint(Identity player, List<String> gateways, long expiresEpochSecond, RandomGenerator random) {
        byte[] secret = Crypto.random(random, ConnectToken.SECRET_BYTES);
        byte[] nonce = Crypto.random(random, Crypto.NONCE_BYTES);
        var plain = new BitWriter();
        plain.writeLong(expiresEpochSecond);
        plain.writeBytes(secret, 0, secret.length);
        plain.writeString(player.id());
        plain.writeString(player.data());
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain.toBytes());
            byte[] sealed = ByteBuffer.allocate(nonce.length + encrypted.length)
                    .put(nonce)
                    .put(encrypted)
                    .array();
            return new ConnectToken(gateways, secret, sealed);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM failed", e);
        }
    }

    /** Returns null unless this key sealed it. */
    @Nullable
    Contents open(byte[] sealed) {
        if (sealed.length < Crypto.NONCE_BYTES + Crypto.TAG_BYTES) {
            return null;
        }
        try {
            var in = new BitReader()
                    .wrap(cipher(Cipher.DECRYPT_MODE, sealed)
                            .doFinal(sealed, Crypto.NONCE_BYTES, sealed.length - Crypto.NONCE_BYTES));
            return new Contents(
                    in.readLong(),
                    in.readBytes(ConnectToken.SECRET_BYTES),
                    new Identity(in.readString(), in.readString()));
        } catch (GeneralSecurityException | MalformedException | SetupException e) {
            return null;
        }
    }

    private Cipher cipher(int mode, byte[] startsWithNonce) throws GeneralSecurityException {
        Cipher cipher = Crypto.aesGcm();
        cipher.init(mode, key, new GCMParameterSpec(Crypto.TAG_BYTES * 8, startsWithNonce, 0, Crypto.NONCE_BYTES));
        cipher.updateAAD(new byte[] {Datagrams.VERSION});
        return cipher;
    }
}
