package io.throng.loadtest.internal.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The figures of a run other than its timings, named as in {@code summary.json}. NaN means not measured. */
public record Figures(
        int actors,
        int actorsSeen,
        Held held,
        double nearestHeld,
        Bots bots,
        double tickHz,
        UpdateHz updateHz,
        UpdateHz sentHz,
        double packetsOnTime,
        @Nullable Targets targets,
        double measuredSeconds,
        @Nullable Ticks deploymentTicks,
        WireKbps wireKbps,
        KbpsByLevel kbpsByLevel,
        double datagramsPerClientSecond,
        @Nullable Link link,
        Cpu cpuUsPerClientSecond,
        @JsonProperty("native") @Nullable Native nativeBots,
        Rss rssMb,
        Memory gatewayMemoryMb,
        @Nullable Long mismatches,
        @Nullable Rpc rpc,
        @Nullable Rpc clientRpc,
        @Nullable Bandwidth bandwidth,
        @Nullable Replay replay,
        @Nullable Concert concert,
        @Nullable Battle battle,
        @Nullable Failover failover,
        @Nullable EngineChange engineChange,
        @Nullable Standby standby,
        @Nullable Recording recording) {

    /** How many actors a full bot held at each level, on average. */
    public record Held(double foreground, double midground, double background) {}

    /** {@code connected} includes the full bots and the native ones, and not the rogues. {@code full} counts only Java's. */
    public record Bots(
            int connected, int full, @JsonProperty("native") int natives, int dropped, int rogues, int rogueReturns) {
        int light() {
            return Math.max(0, connected - full - natives);
        }
    }

    /** A rate for each level. */
    public record UpdateHz(double foreground, double midground, double background) {
        public static final UpdateHz NOT_MEASURED = new UpdateHz(Double.NaN, Double.NaN, Double.NaN);
    }

    /**
     * The settings of the world that was measured.
     *
     * @param actorsMayRest whether whole groups of actors may stand still, and so need fewer updates than {@code updateHz}
     */
    public record Targets(
            double tickHz,
            UpdateHz updateHz,
            int foregroundPlaces,
            int midgroundPlaces,
            int budgetKbps,
            boolean actorsMayRest) {}

    /** The ticks of an existing deployment at which the measurement began and ended. */
    public record Ticks(int first, int last) {}

    /** Toward one client, with headers and resends. {@code max} is the worst client. */
    public record WireKbps(double mean, double max) {}

    /** What the mean bandwidth toward one client was spent on. */
    public record KbpsByLevel(double foreground, double midground, double background, double events, double overhead) {
        /**
         * The overhead is whatever the other parts leave of {@code total}. They are the full bots' and the total is over every bot,
         * so they may leave nothing, and the overhead is then not known.
         */
        public static KbpsByLevel of(
                double foreground, double midground, double background, double events, double total) {
            double rest = total - foreground - midground - background - events;
            return new KbpsByLevel(foreground, midground, background, events, rest < 0 ? Double.NaN : rest);
        }

        double levels() {
            return foreground + midground + background;
        }

        /** Whether a full bot received more in these parts alone than the mean bot did in all. */
        boolean exceeds(WireKbps wire) {
            return levels() + events > wire.mean();
        }

        double sum() {
            return levels() + events + (Double.isNaN(overhead) ? 0 : overhead);
        }
    }

    /** The messages from the engine to one gateway process, on average, without the link's own headers. */
    public record Link(double kbpsPerProcess) {}

    /** Microseconds of whole-process CPU per client and second. */
    public record Cpu(double gateway, double engine, double standby, double bots, double bareIo) {
        /** Not finite without a baseline. */
        double gatewayOverBareIo() {
            return gateway / bareIo;
        }
    }

    /** The percentage of a core that one native bot's process takes. */
    public record Native(double corePercent) {}

    /** The peak resident memory of one process. */
    public record Rss(double engine, double gateway) {}

    /** Heap after a collection, plus direct memory, of all gateways: just before and just after the measurement. */
    public record Memory(double before, double after) {}

    /** The reliable RPCs in one direction. */
    public record Rpc(long sent, long lost, long duplicated) {}

    /** The figures of the replay scenario. {@code engineBytesSent} is to all gateways together. */
    public record Replay(
            int fileBytes,
            int delivered,
            double deliverySeconds,
            long engineBytesSent,
            double secondPlayBytes,
            double skewMs) {}

    public record Percentiles(double p50, double p99, double p999, double max) {
        public static Percentiles inSeconds(Histogram micros) {
            return new Percentiles(at(micros, 50), at(micros, 99), at(micros, 99.9), at(micros, 100));
        }

        private static double at(Histogram micros, double percentile) {
            return micros.getTotalCount() == 0 ? Double.NaN : micros.getValueAtPercentile(percentile) / 1e6;
        }
    }

    /** The figures of the failover scenario. They cover the bots that were connected to the gateway when it failed. */
    public record Failover(int affected, int resumed, int actorsLost, Percentiles resumeSeconds) {}

    /**
     * The figures of the handover and takeover scenarios.
     *
     * @param gapSeconds of each full bot's longest wait between two new ticks
     * @param actorsLost null for a user's game, which may destroy any actor
     */
    public record EngineChange(
            Percentiles gapSeconds, @Nullable Integer actorsLost, int valuesReverted) {}

    /** The share of the seconds in which the standby was in sync, and the mean time that it then took to acknowledge a tick. */
    public record Standby(double inSyncShare, double lagMs) {}

    /** What {@code --record} wrote for the measured ticks, and how many of those it lacks. */
    public record Recording(double megabytesPerMinute, int ticksLost) {}

    /** The figures of the concert scenario. Chat lines are per second: sent to each team, and heard by each full bot. */
    public record Concert(
            Percentiles emoteSeconds, double performersHeld, double linesSent, double linesHeard, double linesTarget) {}

    /** The figures of the battle scenario. Shots are per second: checked by the engine, and seen by each full bot. */
    public record Battle(double shots, double hitShare, double shotsSeen, int destroyed, double shotsTarget) {}
}
