package io.throng.admin.internal.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.throng.base.internal.text.Names;
import io.throng.engine.internal.calls.CallCounts;
import io.throng.engine.internal.feed.GatewayStatus;
import io.throng.engine.internal.service.EngineReading;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.gateway.internal.core.GatewayState;
import io.throng.gateway.internal.metering.Traffic;
import io.throng.gateway.internal.service.GatewayReading;
import io.throng.recording.internal.playback.PlaybackReading;
import io.throng.recording.internal.recorder.RecorderReading;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Every metric of Throng's own, with its name and meaning. */
final class Families {
    private static final String BUSY = "The share of the last 2 s that the thread spent working.";
    private static final String AGE = "The time since the thread published its other metrics.";
    private static final String SENT = "Bytes of state at a level, or of events.";

    private final Samples samples = new Samples();
    private final long nowNs;

    private Families(long nowNs) {
        this.nowNs = nowNs;
    }

    static MetricSnapshots of(Readings readings) {
        var families = new Families(readings.nowNs());
        if (readings.engine() != null) {
            families.addEngine(readings.engine());
        }
        if (readings.recording() != null) {
            families.addRecording(readings.recording());
        }
        if (readings.playback() != null) {
            families.addPlayback(readings.playback());
        }
        readings.gateways().forEach((address, gateway) -> families.addGateway(Labels.of("gateway", address), gateway));
        return families.samples.finish();
    }

    private void addEngine(EngineReading engine) {
        addRole(engine.role());
        if (engine.role().role() == RoleStatus.Role.REPLACED) {
            // Its thread has ended, so its other figures would only grow stale.
            return;
        }
        Labels none = Labels.EMPTY;
        samples.histogram("throng_engine_tick_seconds", "Time for a tick and its input.", none, engine.ticks());
        samples.gauge("throng_engine_busy_ratio", BUSY, none, engine.busyShare());
        samples.gauge("throng_engine_reading_age_seconds", AGE, none, (nowNs - engine.atNs()) / 1e9);
        samples.gauge("throng_engine_players", "Players on all gateways.", none, engine.players());
        samples.gauge("throng_engine_actors", "Actors in the world.", none, engine.actors());
        samples.gauge(
                "throng_engine_gateways",
                "Gateways that the engine knows.",
                none,
                engine.gateways().size());
        for (GatewayStatus gateway : engine.gateways()) {
            Labels id = Labels.of("id", Long.toHexString(gateway.id()));
            samples.gauge("throng_engine_gateway_clients", "Players on one gateway.", id, gateway.clients());
            samples.gauge(
                    "throng_engine_gateway_silence_seconds",
                    "Time since the engine heard from one gateway.",
                    id,
                    gateway.silentNs() / 1e9);
        }
        samples.gauge(
                "throng_engine_checkpoint_failing",
                "1 while the last checkpoint has not reached the disk.",
                none,
                engine.checkpointTrouble() == null ? 0 : 1);
        engine.calls().all().forEach(this::addCalls);
        samples.everyCounter("throng_engine_counted", none, engine.counters());
    }

    private void addCalls(CallCounts.Count count) {
        Labels rpc = Labels.of("rpc", count.rpc());
        Map.of("client", count.byClients(), "server", count.byServer())
                .forEach((caller, calls) -> samples.counter(
                        "throng_engine_calls",
                        "Calls, by RPC and caller.",
                        rpc.add("caller", caller),
                        calls.doubleValue()));
        count.refused()
                .forEach((reason, calls) -> samples.counter(
                        "throng_engine_calls_refused",
                        "Clients' calls that were refused, by RPC.",
                        rpc.add("reason", Names.label(reason)),
                        calls.doubleValue()));
    }

    private void addRecording(RecorderReading recording) {
        Labels none = Labels.EMPTY;
        samples.gauge(
                "throng_recording_failing",
                "1 while ticks are not reaching the disk.",
                none,
                recording.trouble() == null ? 0 : 1);
        samples.counter(
                "throng_recording_ticks", "Ticks that this engine has recorded.", none, (double) recording.ticks());
        samples.counter("throng_recording_ticks_lost", "Ticks that this engine could not record.", none, (double)
                recording.ticksLost());
        samples.counter(
                "throng_recording_bytes", "Bytes that this engine has recorded.", none, (double) recording.bytes());
        samples.gauge(
                "throng_recording_parts_cut_short",
                "Parts that a kill or a fault left unfinished.",
                none,
                recording.partsCutShort());
    }

    private void addPlayback(PlaybackReading playback) {
        Labels none = Labels.EMPTY;
        samples.gauge("throng_playback_position_seconds", "The time that is shown.", none, playback.seconds());
        samples.gauge(
                "throng_playback_duration_seconds",
                "The latest time that can be shown.",
                none,
                playback.durationSeconds());
    }

    private void addRole(RoleStatus status) {
        Labels none = Labels.EMPTY;
        for (RoleStatus.Role role : RoleStatus.Role.values()) {
            samples.gauge(
                    "throng_engine_role",
                    "1 for the role that the engine has.",
                    Labels.of("role", name(role)),
                    role == status.role() ? 1 : 0);
        }
        samples.gauge("throng_engine_term", "The primary's term, as this engine knows it.", none, status.term());
        if (status.role() == RoleStatus.Role.PRIMARY) {
            samples.gauge(
                    "throng_engine_standby_in_sync",
                    "1 if the primary has a standby that is in sync.",
                    none,
                    status.standby() == RoleStatus.Role.STANDBY ? 1 : 0);
            samples.gauge(
                    "throng_engine_standby_lag_ticks",
                    "Ticks that the standby has yet to acknowledge.",
                    none,
                    status.lagTicks());
            samples.gauge(
                    "throng_engine_standing_still",
                    "1 while the world waits for the arbiter.",
                    none,
                    status.trouble() == null ? 0 : 1);
        }
        samples.gauge(
                "throng_engine_standby_lag_seconds",
                "The time that the standby takes to acknowledge a tick.",
                none,
                status.lagNs() / 1e9);
    }

    private void addGateway(Labels labels, GatewayReading gateway) {
        samples.histogram(
                "throng_gateway_tick_seconds", "Time for a send pass and its input.", labels, gateway.ticks());
        samples.gauge("throng_gateway_busy_ratio", BUSY, labels, gateway.busyShare());
        samples.gauge("throng_gateway_reading_age_seconds", AGE, labels, (nowNs - gateway.atNs()) / 1e9);
        samples.gauge("throng_gateway_clients", "Clients, including those still joining.", labels, gateway.clients());
        samples.gauge(
                "throng_gateway_capacity_clients",
                "Clients that the gateway could serve at two thirds of the foreground's rate.",
                labels,
                gateway.capacity());
        samples.gauge("throng_gateway_pace_ticks", "The time between send passes.", labels, gateway.paceTicks());
        samples.gauge(
                "throng_gateway_available",
                "1 if the gateway accepts new clients.",
                labels,
                gateway.state() == GatewayState.READY ? 1 : 0);
        samples.gauge(
                "throng_gateway_draining",
                "1 once the gateway has been told to drain.",
                labels,
                gateway.state() == GatewayState.DRAINING ? 1 : 0);
        samples.counter("throng_gateway_udp_datagrams", "Sent to clients.", labels, (double) gateway.udpDatagrams());
        samples.counter("throng_gateway_udp_bytes", "Sent to clients, without IP and UDP headers.", labels, (double)
                gateway.udpBytes());
        samples.counter("throng_gateway_link_bytes", "The messages that have come from engines.", labels, (double)
                gateway.linkBytes());
        samples.gauge("throng_gateway_threads", "Threads that serve the clients.", labels, gateway.threads());
        samples.everyCounter("throng_gateway_counted", labels, gateway.counters());
        if (gateway.traffic() != null) {
            addTraffic(labels, gateway.traffic());
        }
    }

    private void addTraffic(Labels gateway, Traffic traffic) {
        samples.histogram(
                "throng_gateway_round_trip_seconds",
                "Clients' smoothed round trips, sampled.",
                gateway,
                traffic.roundTrips());
        samples.counter(
                "throng_gateway_level_bytes", SENT, gateway.add("level", "events"), (double) traffic.eventBytes());
        for (Traffic.OfLevel level : traffic.levels()) {
            Labels labels = gateway.add("level", name(level.level()));
            samples.counter("throng_gateway_level_bytes", SENT, labels, (double) level.bytes());
            samples.counter("throng_gateway_turns_due", "Refreshes that the level's rate asks for.", labels, (double)
                    level.refreshesDue());
            samples.counter("throng_gateway_turns_served", "Refreshes that were served.", labels, (double)
                    level.refreshesServed());
            samples.gauge(
                    "throng_gateway_rate_ratio",
                    "Refreshes served over those due, in the last 2 s.",
                    labels,
                    level.rateShare());
        }
        Map<Labels, Double> byType = new HashMap<>();
        for (Traffic.OfProperty sent : traffic.properties()) {
            Labels type = gateway.add("level", name(sent.level())).add("type", sent.type());
            byType.merge(type, sent.bytes(), Double::sum);
            samples.counter(
                    "throng_gateway_property_bytes",
                    "Estimated bytes of a property.",
                    type.add("property", sent.property()),
                    sent.bytes());
        }
        byType.forEach((type, bytes) ->
                samples.counter("throng_gateway_type_bytes", "Estimated bytes of an actor type.", type, bytes));
    }

    private static String name(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
