package io.throng.gateway.internal.udp;

import com.kenai.jffi.CallContext;
import com.kenai.jffi.CallingConvention;
import com.kenai.jffi.Invoker;
import com.kenai.jffi.Library;
import com.kenai.jffi.Type;
import java.nio.ByteBuffer;
import java.util.Collections;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A C function of up to six integers or pointers. On x86-64 and AArch64 all six go in registers, so one signature
 * serves every function: the callee ignores the registers that it has no use for. A call allocates nothing.
 *
 * @param library held so that it stays loaded
 */
public record CFunction(Library library, long address, CallContext signature) {
    private static final Invoker INVOKER = Invoker.getInstance();

    /** @param setsErrno whether the caller will ask for {@code errno}, which takes a little time to save */
    static CFunction of(Library library, String name, boolean setsErrno) {
        long address = library.getSymbolAddress(name);
        if (address == 0) {
            throw new UnsatisfiedLinkError("there is no function " + name);
        }
        return at(library, address, setsErrno);
    }

    /** A function that the library has pointed to. */
    static CFunction at(Library library, long address, boolean setsErrno) {
        return new CFunction(
                library,
                address,
                CallContext.getCallContext(
                        Type.SINT64,
                        Collections.nCopies(6, Type.SINT64).toArray(Type[]::new),
                        CallingConvention.DEFAULT,
                        setsErrno));
    }

    /** Zeroed memory that C may be pointed at, for as long as the buffer is reachable. */
    public static UnsafeBuffer allocate(int bytes) {
        return new UnsafeBuffer(ByteBuffer.allocateDirect(bytes));
    }

    /** If the function returns an {@code int}, only the low half of the result has a meaning. */
    public long call(long a, long b, long c, long d, long e, long f) {
        return INVOKER.invokeN6(signature, address, a, b, c, d, e, f);
    }

    public int callInt(long a, long b, long c, long d, long e) {
        return (int) call(a, b, c, d, e, 0);
    }
}
