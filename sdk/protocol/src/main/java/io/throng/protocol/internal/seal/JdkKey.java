package io.throng.protocol.internal.seal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A key with a JDK cipher of its own, since a cipher keeps its key schedule only while the key stays the same. */
final class JdkKey implements AesGcm.Key {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final SecretKeySpec key;
    private final Cipher cipher = Crypto.aesGcm();
    private final byte[] nonce = new byte[AesGcm.NONCE_BYTES];

    JdkKey(byte[] bytes, int offset) {
        key = new SecretKeySpec(bytes, offset, AesGcm.KEY_BYTES, "AES");
    }

    @Override
    public void seal(long counter, byte[] packet, int packetBytes, byte[] datagram, int headerBytes) {
        try {
            start(Cipher.ENCRYPT_MODE, counter, datagram, headerBytes);
            cipher.doFinal(packet, 0, packetBytes, datagram, headerBytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM failed", e);
        }
    }

    @Override
    public boolean open(long counter, byte[] datagram, int headerBytes, byte[] packet, int packetBytes) {
        try {
            start(Cipher.DECRYPT_MODE, counter, datagram, headerBytes);
            cipher.doFinal(datagram, headerBytes, packetBytes + AesGcm.TAG_BYTES, packet, 0);
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private void start(int mode, long counter, byte[] datagram, int headerBytes) throws GeneralSecurityException {
        LONGS.set(nonce, 0, counter);
        cipher.init(mode, key, new GCMParameterSpec(AesGcm.TAG_BYTES * 8, nonce));
        cipher.updateAAD(datagram, 0, headerBytes);
    }
}
