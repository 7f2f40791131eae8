package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;

/**
 * Handles SIGTERM, SIGINT and SIGHUP (which a closed terminal sends) in place of the JVM. The JVM's own handlers run
 * every shutdown hook at once, so a database's hook could close the database during the game's last saves. They also
 * exit with the same status whether or not anything was lost.
 */
final class Signals {
    private Signals() {}

    /**
     * Uses reflection: the JDK exports {@code sun.misc.Signal} for this purpose, but the compiler warns of any mention
     * of it.
     */
    static void onStop(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object listener =
                    MethodHandleProxies.asInterfaceInstance(handler, MethodHandles.dropArguments(run, 0, signal));
            for (String name : SystemUtils.IS_OS_WINDOWS ? List.of("TERM", "INT") : List.of("TERM", "INT", "HUP")) {
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), listener);
            }
        } catch (ReflectiveOperationException e) {
            throw new SetupException(
                    "this JVM cannot handle signals (" + e
                            + "); run it with the jdk.unsupported module, and without -Xrs",
                    e);
        }
    }
}
