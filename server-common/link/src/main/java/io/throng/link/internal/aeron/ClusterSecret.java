package io.throng.link.internal.aeron;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The keys that an engine and its gateways share. A gateway signs its hello with the first key, and the engine accepts
 * any of the keys, so they can be rotated. A proof covers one Aeron session and one reply address, so a copied proof
 * cannot get the world sent to another address.
 */
public final class ClusterSecret {
    static final int PROOF_BYTES = 32;

    private static final String ALGORITHM = "HmacSHA256";
    private static final byte[] PURPOSE = "throng engine link hello".getBytes(UTF_8);

    /** What a hello says, and the Aeron session that carries it. */
    record Claim(int sessionId, long gatewayId, int replyStream, String replyEndpoint) {}

    private final List<SecretKeySpec> keys;

    public ClusterSecret(List<byte[]> keys) {
        this.keys = keys.stream().map(key -> new SecretKeySpec(key, ALGORITHM)).toList();
        // Loads the crypto provider now, so that loading it does not delay a tick later.
        sign(this.keys.get(0), new Claim(0, 0, 0, ""));
    }

    byte[] prove(Claim claim) {
        return sign(keys.get(0), claim);
    }

    boolean accepts(Claim claim, byte[] proof) {
        return keys.stream().anyMatch(key -> MessageDigest.isEqual(sign(key, claim), proof));
    }

    private static byte[] sign(SecretKeySpec key, Claim claim) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(PURPOSE);
            mac.update(ByteBuffer.allocate(16)
                    .putInt(claim.sessionId)
                    .putLong(claim.gatewayId)
                    .putInt(claim.replyStream)
                    .array());
            return mac.doFinal(claim.replyEndpoint.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }
}
