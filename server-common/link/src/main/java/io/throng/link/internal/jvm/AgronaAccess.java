package io.throng.link.internal.jvm;

import io.throng.base.internal.text.SetupException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import org.agrona.DirectBuffer;

/**
 * Agrona's buffers use a package that the JDK hides unless a flag opens it. A game's tests and a game that hosts are
 * started without that flag, so this opens the package to Agrona's module from inside, while the JDK allows that.
 */
public final class AgronaAccess {
    private static final String HIDDEN = "jdk.internal.misc";

    private AgronaAccess() {}

    /** Call it before any buffer is made. */
    public static void open() {
        Module base = Object.class.getModule();
        Module agrona = DirectBuffer.class.getModule();
        if (base.isExported(HIDDEN, agrona)) {
            return;
        }
        try {
            trustedLookup()
                    .findVirtual(
                            Module.class, "implAddOpens", MethodType.methodType(void.class, String.class, Module.class))
                    .invoke(base, HIDDEN, agrona);
        } catch (Throwable e) {
            throw new SetupException(
                    "this JVM does not let Throng's server run by itself; start it with --add-opens java.base/" + HIDDEN
                            + "=" + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED"),
                    e);
        }
    }

    private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Field lookup = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        return (MethodHandles.Lookup) type.getMethod("getObject", Object.class, long.class)
                .invoke(
                        unsafe,
                        type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup),
                        type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup));
    }
}
