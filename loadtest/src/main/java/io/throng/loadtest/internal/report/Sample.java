package io.throng.loadtest.internal.report;

/** One second of the measurement. NaN means that there was no data in that second. */
public record Sample(
        double second,
        double tickHz,
        double wireKbps,
        double foregroundP99Ms,
        double rpcP99Ms,
        double gatewayCores,
        double engineCores,
        double standbyCores,
        double botCores) {}
