package io.throng.gateway.internal.udp;

import com.kenai.jffi.Library;
import java.lang.ref.Reference;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The functions with which one of OpenSSL 3's providers implements a cipher, as provider-cipher(7) describes them. OpenSSL's EVP
 * calls wrap these, and look up parameters by name on each call, which adds a quarter to the cost of a small datagram.
 */
final class CipherProvider {
    // The numbers of the functions, from openssl/core_dispatch.h.
    static final int NEW_CONTEXT = 1;
    static final int ENCRYPT_INIT = 2;
    static final int DECRYPT_INIT = 3;
    static final int UPDATE = 4;
    static final int FINAL = 5;
    static final int FREE_CONTEXT = 7;
    static final int GET_PARAMETERS = 10;

    private static final int OPERATION_CIPHER = 2;

    // OSSL_ALGORITHM is four pointers, of which the first is its names and the third its functions.
    private static final int ALGORITHM_BYTES = 32;
    private static final int ALGORITHM_FUNCTIONS = 16;

    // OSSL_DISPATCH is a function's number and then its address.
    private static final int DISPATCH_BYTES = 16;
    private static final int DISPATCH_ADDRESS = 8;

    private final Library library = Library.getCachedInstance("libcrypto.so.3", Library.NOW | Library.LOCAL);
    private final long provider;
    private final long functions;

    /** Takes the provider that the system's configuration chooses. The cipher is never freed, so that provider stays loaded. */
    CipherProvider(String cipherName) {
        if (library == null) {
            throw new UnsatisfiedLinkError("libcrypto.so.3 is not installed");
        }
        UnsafeBuffer text = CFunction.allocate(cipherName.length() + 1);
        text.putStringWithoutLengthAscii(0, cipherName);
        long algorithm;
        try {
            long cipher = call("EVP_CIPHER_fetch", 0, text.addressOffset(), 0);
            provider = call("EVP_CIPHER_get0_provider", cipher, 0, 0);
            // The last argument receives a flag that says whether the answer may be cached, which is not needed here.
            algorithm = call("OSSL_PROVIDER_query_operation", provider, OPERATION_CIPHER, text.addressOffset());
        } finally {
            Reference.reachabilityFence(text);
        }
        while (!List.of(Linux.text(check(pointerAt(algorithm), cipherName)).split(":"))
                .contains(cipherName)) {
            algorithm += ALGORITHM_BYTES;
        }
        functions = pointerAt(algorithm + ALGORITHM_FUNCTIONS);
    }

    CFunction function(int number) {
        long entry = functions;
        while (check(new UnsafeBuffer(entry, Integer.BYTES).getInt(0), "function " + number) != number) {
            entry += DISPATCH_BYTES;
        }
        return CFunction.at(library, pointerAt(entry + DISPATCH_ADDRESS), false);
    }

    /** The caller frees it with {@link #FREE_CONTEXT}. */
    long newContext() {
        long providerContext = call("OSSL_PROVIDER_get0_provider_ctx", provider, 0, 0);
        return check(function(NEW_CONTEXT).call(providerContext, 0, 0, 0, 0, 0), "a new context");
    }

    private long call(String name, long a, long b, long c) {
        return check(CFunction.of(library, name, false).call(a, b, c, 0, 0, 0), "a result for " + name);
    }

    private static long pointerAt(long address) {
        return new UnsafeBuffer(address, Long.BYTES).getLong(0);
    }

    private static long check(long value, String what) {
        if (value == 0) {
            throw new IllegalStateException("OpenSSL does not give " + what);
        }
        return value;
    }
}
