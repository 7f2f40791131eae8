package io.throng.gateway.internal.udp;

import com.kenai.jffi.Library;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The system's OpenSSL. All keys share one context, which is given the key afresh for each datagram. Expanding a key is
 * quicker than fetching a client's own context from memory, and it leaves nothing to free when a session ends.
 */
final class OpenSslAesGcm implements AesGcm {
    private static final Library LIBRARY = Stream.of("libcrypto.so.3", "libcrypto.so.1.1")
            .map(name -> Library.getCachedInstance(name, Library.NOW | Library.LOCAL))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new UnsatisfiedLinkError("neither libcrypto.so.3 nor libcrypto.so.1.1 is installed"));
    private static final CFunction NEW = function("EVP_CIPHER_CTX_new");
    private static final CFunction FREE = function("EVP_CIPHER_CTX_free");
    private static final CFunction AES_128_GCM = function("EVP_aes_128_gcm");
    private static final CFunction INIT = function("EVP_CipherInit_ex");
    private static final CFunction UPDATE = function("EVP_CipherUpdate");
    private static final CFunction FINAL = function("EVP_CipherFinal_ex");
    private static final CFunction CONTROL = function("EVP_CIPHER_CTX_ctrl");
    private static final int GET_TAG = 0x10;
    private static final int SET_TAG = 0x11;
    private static final int DECRYPT = 0;
    private static final int ENCRYPT = 1;
    private static final Cleaner CLEANER = Cleaner.create();

    // Where things are in the scratch memory. The text is transformed in place, and the tag follows it.
    private static final int KEY = 0;
    private static final int NONCE = 16;
    private static final int WRITTEN = 32;
    private static final int TEXT = 64;

    private final UnsafeBuffer scratch = CFunction.allocate(TEXT + Datagrams.MAX_BYTES + TAG_BYTES);
    private final long base = scratch.addressOffset();
    private final long context;

    OpenSslAesGcm() {
        long created = NEW.call(0, 0, 0, 0, 0, 0);
        check(created == 0 ? 0 : 1, "EVP_CIPHER_CTX_new");
        CLEANER.register(this, () -> FREE.call(created, 0, 0, 0, 0, 0));
        context = created;
        try {
            check((int) INIT.call(context, AES_128_GCM.call(0, 0, 0, 0, 0, 0), 0, 0, 0, ENCRYPT), "EVP_CipherInit_ex");
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public Key key(byte[] bytes, int offset) {
        ByteBuffer key = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        return new SharedContextKey(key.getLong(offset), key.getLong(offset + Long.BYTES));
    }

    private static CFunction function(String name) {
        return CFunction.of(LIBRARY, name, false);
    }

    private static void check(int result, String function) {
        if (result != 1) {
            throw new IllegalStateException("OpenSSL's " + function + " failed");
        }
    }

    private final class SharedContextKey implements Key {
        private final long firstHalf;
        private final long secondHalf;

        SharedContextKey(long firstHalf, long secondHalf) {
            this.firstHalf = firstHalf;
            this.secondHalf = secondHalf;
        }

        @Override
        public void seal(long counter, byte[] packet, int packetBytes, byte[] datagram, int headerBytes) {
            scratch.boundsCheck(TEXT, packetBytes + TAG_BYTES);
            scratch.putBytes(TEXT - headerBytes, datagram, 0, headerBytes);
            scratch.putBytes(TEXT, packet, 0, packetBytes);
            try {
                transform(ENCRYPT, counter, headerBytes, packetBytes);
                check(FINAL.callInt(context, base + TEXT + packetBytes, base + WRITTEN, 0, 0), "EVP_CipherFinal_ex");
                check(
                        CONTROL.callInt(context, GET_TAG, TAG_BYTES, base + TEXT + packetBytes, 0),
                        "EVP_CIPHER_CTX_ctrl");
                scratch.getBytes(TEXT, datagram, headerBytes, packetBytes + TAG_BYTES);
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        @Override
        public boolean open(long counter, byte[] datagram, int headerBytes, byte[] packet, int packetBytes) {
            scratch.putBytes(TEXT - headerBytes, datagram, 0, headerBytes + packetBytes + TAG_BYTES);
            try {
                transform(DECRYPT, counter, headerBytes, packetBytes);
                check(
                        CONTROL.callInt(context, SET_TAG, TAG_BYTES, base + TEXT + packetBytes, 0),
                        "EVP_CIPHER_CTX_ctrl");
                boolean isAuthentic = FINAL.callInt(context, base + TEXT + packetBytes, base + WRITTEN, 0, 0) == 1;
                if (isAuthentic) {
                    scratch.getBytes(TEXT, packet, 0, packetBytes);
                }
                return isAuthentic;
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        private void transform(int direction, long counter, int headerBytes, int textBytes) {
            scratch.putLong(KEY, firstHalf);
            scratch.putLong(KEY + Long.BYTES, secondHalf);
            scratch.putLong(NONCE, counter, ByteOrder.LITTLE_ENDIAN);
            long text = base + TEXT;
            check((int) INIT.call(context, 0, 0, base + KEY, base + NONCE, direction), "EVP_CipherInit_ex");
            check(UPDATE.callInt(context, 0, base + WRITTEN, text - headerBytes, headerBytes), "EVP_CipherUpdate");
            check(UPDATE.callInt(context, text, base + WRITTEN, text, textBytes), "EVP_CipherUpdate");
        }
    }
}
