package io.throng.gateway.internal.udp;

import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The system's OpenSSL 3. All keys share one context, which is given the key afresh for each datagram. Expanding a key is
 * quicker than fetching a client's own context from memory, and it leaves nothing to free when a session ends.
 */
final class OpenSslAesGcm implements AesGcm {
    private static final CipherProvider PROVIDER = new CipherProvider("AES-128-GCM");
    private static final CFunction ENCRYPT = PROVIDER.function(CipherProvider.ENCRYPT_INIT);
    private static final CFunction DECRYPT = PROVIDER.function(CipherProvider.DECRYPT_INIT);
    private static final CFunction UPDATE = PROVIDER.function(CipherProvider.UPDATE);
    private static final CFunction FINAL = PROVIDER.function(CipherProvider.FINAL);
    private static final CFunction GET_PARAMETERS = PROVIDER.function(CipherProvider.GET_PARAMETERS);
    private static final CFunction FREE = PROVIDER.function(CipherProvider.FREE_CONTEXT);
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int NONCE_BYTES = 12;

    // The fields of OSSL_PARAM. A list of them ends with one that is all zeros.
    private static final int PARAMETER_TYPE = 8;
    private static final int PARAMETER_DATA = 16;
    private static final int PARAMETER_SIZE = 24;
    private static final int OCTET_STRING = 5;

    // Where things are in the scratch memory. The text is transformed in place, between the header and the tag.
    private static final int KEY = 0;
    private static final int NONCE = 16;
    private static final int WRITTEN = 32;
    private static final int TAG_NAME = 40;
    private static final int TAG_PARAMETER = 48;
    private static final int TEXT = 192;

    private final UnsafeBuffer scratch = CFunction.allocate(TEXT + Datagrams.MAX_BYTES + TAG_BYTES);
    private final long base = scratch.addressOffset();
    private final long context;

    OpenSslAesGcm() {
        long created = PROVIDER.newContext();
        CLEANER.register(this, () -> FREE.call(created, 0, 0, 0, 0, 0));
        context = created;
        scratch.putStringWithoutLengthAscii(TAG_NAME, "tag");
        scratch.putLong(TAG_PARAMETER, base + TAG_NAME);
        scratch.putInt(TAG_PARAMETER + PARAMETER_TYPE, OCTET_STRING);
        scratch.putLong(TAG_PARAMETER + PARAMETER_SIZE, TAG_BYTES);
    }

    @Override
    public Key key(byte[] bytes, int offset) {
        ByteBuffer key = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        return new SharedContextKey(key.getLong(offset), key.getLong(offset + Long.BYTES));
    }

    private static void check(long result, String action) {
        if ((int) result != 1) {
            throw new IllegalStateException("OpenSSL's AES-GCM failed to " + action);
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
                check(transform(ENCRYPT, 0, counter, headerBytes, packetBytes), "finish");
                check(GET_PARAMETERS.callInt(context, base + TAG_PARAMETER, 0, 0, 0), "give its tag");
                scratch.getBytes(TEXT, datagram, headerBytes, packetBytes + TAG_BYTES);
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        @Override
        public boolean open(long counter, byte[] datagram, int headerBytes, byte[] packet, int packetBytes) {
            scratch.putBytes(TEXT - headerBytes, datagram, 0, headerBytes + packetBytes + TAG_BYTES);
            try {
                boolean isAuthentic = transform(DECRYPT, base + TAG_PARAMETER, counter, headerBytes, packetBytes) == 1;
                if (isAuthentic) {
                    scratch.getBytes(TEXT, packet, 0, packetBytes);
                }
                return isAuthentic;
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        /** Returns 1 if the last step succeeds, which for decryption means that the tag is right. */
        private int transform(CFunction init, long parameters, long counter, int headerBytes, int textBytes) {
            long text = base + TEXT;
            scratch.putLong(KEY, firstHalf);
            scratch.putLong(KEY + Long.BYTES, secondHalf);
            scratch.putLong(NONCE, counter, ByteOrder.LITTLE_ENDIAN);
            scratch.putLong(TAG_PARAMETER + PARAMETER_DATA, text + textBytes);
            check(init.call(context, base + KEY, KEY_BYTES, base + NONCE, NONCE_BYTES, parameters), "take a key");
            check(
                    UPDATE.call(context, 0, base + WRITTEN, headerBytes, text - headerBytes, headerBytes),
                    "take a header");
            check(UPDATE.call(context, text, base + WRITTEN, textBytes, text, textBytes), "take a text");
            return FINAL.callInt(context, text + textBytes, base + WRITTEN, 0, 0);
        }
    }
}
