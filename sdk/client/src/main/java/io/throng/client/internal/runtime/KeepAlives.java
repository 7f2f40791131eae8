package io.throng.client.internal.runtime;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;

/** One thread for the whole process, which sends keep-alives for clients whose games are too busy to poll. */
public final class KeepAlives {
    private static final long PERIOD_MS = 1000;

    /** A client that its game has dropped without closing it is not kept alive. */
    private static final Set<ClientRuntime> CLIENTS = Collections.newSetFromMap(new WeakHashMap<>());

    private static boolean isRunning;

    private KeepAlives() {}

    public static synchronized ClientRuntime watch(ClientRuntime client) {
        CLIENTS.add(client);
        if (!isRunning) {
            isRunning = true;
            var thread = new Thread(KeepAlives::run, "throng-keep-alive");
            thread.setDaemon(true);
            thread.start();
        }
        return client;
    }

    private static void run() {
        do {
            LockSupport.parkNanos(PERIOD_MS * 1_000_000);
        } while (serveAll());
    }

    /** Returns false once no client is left, which ends the thread. */
    private static synchronized boolean serveAll() {
        CLIENTS.removeIf(client -> !client.keepAlive());
        isRunning = !CLIENTS.isEmpty();
        return isRunning;
    }
}
