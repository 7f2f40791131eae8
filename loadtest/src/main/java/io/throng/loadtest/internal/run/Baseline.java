package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.Addresses;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.loadtest.internal.bots.BareSwarm;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.child.BareIoChild;
import io.throng.loadtest.internal.child.Child;

/** Measures bare I/O: the same clients and datagrams as the run just made, with no replication. */
final class Baseline {
    private Baseline() {}

    /** Microseconds of CPU per client-second, or NaN if the datagrams did not flow as they had in the run. */
    static double measure(LoadSettings settings, Meter run, Progress progress) {
        if (run.down.datagrams() == 0 || run.up.datagrams() == 0) {
            return Double.NaN;
        }
        byte[] secret = Cluster.newKey();
        int clients = settings.workload().bots();
        double down = run.down.datagrams() / run.clientSeconds;
        double up = run.up.datagrams() / run.clientSeconds;
        var start = new BareIoChild.Start(clients, settings.replication().tickHz(), down, run.down.meanBytes(), secret);
        try (var server = new Child("bare-io", BareIoChild.class, settings.out());
                var unused = new BareSwarm(
                        IoPath.choose(settings.portableIo()),
                        Addresses.parse(server.ask(BareIoChild.START, start, String.class)),
                        start,
                        up,
                        run.up.meanBytes())) {
            progress.pause("Warming up bare I/O", settings.warmUpSeconds() + 2);
            long datagramsBefore = datagrams(server);
            double cpuBefore = server.cpuSeconds();
            long startNs = System.nanoTime();
            progress.pause("Measuring bare I/O", settings.seconds());
            double cpu = server.cpuSeconds() - cpuBefore;
            double clientSeconds = clients * (System.nanoTime() - startNs) / 1e9;
            double share = (datagrams(server) - datagramsBefore) / ((down + up) * clientSeconds);
            return Math.abs(share - 1) < 0.1 ? cpu * 1e6 / clientSeconds : Double.NaN;
        }
    }

    private static long datagrams(Child server) {
        return server.counters().values().stream().mapToLong(Long::longValue).sum();
    }
}
