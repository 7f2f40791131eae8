package io.throng.engine.internal.service;

import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.aeron.AeronLines;
import io.throng.link.internal.terms.EngineChoice;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;

/** Keeps a second world from being started beside a running one by mistake, as when a supervisor restarts an engine that has been replaced. */
final class RunningWorld {
    private static final long LISTED_NS = 1_500_000_000L;
    private static final long TAKEN_NS = 4_000_000_000L;
    private static final String ADVICE =
            "; add --standby to follow that world or --handover to take it over, or else stop it";

    private RunningWorld() {}

    /** @throws SetupException if another engine runs a world, could take one over, or is on this machine and does not say */
    static void requireNone(AeronLines lines, long engineId) {
        List<String> addresses = lines.addresses();
        List<String> taken = lines.takenAddresses();
        if (addresses.isEmpty() || (lines.isLocal() && taken.isEmpty())) {
            return;
        }
        String advice = ADVICE + (lines.isLocal() ? " or choose another --aeron-dir" : " or leave it out of --engine");
        long startNs = System.nanoTime();
        var engines = new EngineChoice(engineId, lines, new Deaf(), startNs);
        try {
            List<String> awaited = lines.isLocal() ? taken : addresses;
            while (!engines.standings().keySet().containsAll(awaited)
                    && System.nanoTime() - startNs < (lines.isLocal() ? TAKEN_NS : LISTED_NS)) {
                LockSupport.parkNanos(1_000_000);
                engines.poll(System.nanoTime());
                engines.standings().forEach((address, standing) -> {
                    if (standing.worldId() != 0) {
                        throw new SetupException(
                                "another engine is using " + lines.describe(address) + ", and has a world" + advice);
                    }
                });
            }
            for (String address : taken) {
                if (!engines.standings().containsKey(address)) {
                    throw new SetupException(
                            "another engine is using " + lines.describe(address) + ", and may have a world" + advice);
                }
            }
        } finally {
            engines.close();
        }
    }

    private static final class Deaf implements EngineChoice.Listener {
        @Override
        public void onChosen() {}

        @Override
        public void onMessage(DirectBuffer buffer, int offset, int length) {}
    }
}
