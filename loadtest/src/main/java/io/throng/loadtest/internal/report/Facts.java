package io.throng.loadtest.internal.report;

import static io.throng.loadtest.internal.report.Text.count;
import static io.throng.loadtest.internal.report.Text.number;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures as labelled phrases, which the terminal and the web page both show. */
final class Facts {
    private static final String WHOLE_RUN = " (whole run)";

    private Facts() {}

    static Map<String, String> of(Results results) {
        Figures figures = results.figures();
        var held = figures.held();
        Figures.Targets targets = figures.targets();
        var wire = figures.wireKbps();
        var cpu = figures.cpuUsPerClientSecond();
        var rss = figures.rssMb();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Actors",
                count(figures.actors()) + " moving, " + count(figures.actorsSeen()) + " seen by every full bot");
        facts.put("Bots", bots(figures.bots()) + ", " + count(figures.bots().dropped()) + " dropped since the start");
        if (results.run().get(Overlap.SECONDS_KEY) instanceof Double seconds) {
            facts.put("Merged runs", "all measured together for " + number(seconds, "s"));
        }
        facts.put(
                "Held",
                "foreground " + number(held.foreground())
                        + (targets == null ? "" : " of " + count(targets.foregroundPlaces()) + " places")
                        + ", midground " + number(held.midground())
                        + (targets == null ? "" : " of " + count(targets.midgroundPlaces()))
                        + ", background " + number(held.background()));
        if (Double.isFinite(figures.nearestHeld())) {
            facts.put("Nearest actors", Text.percent(figures.nearestHeld()) + " in the foreground");
        }
        facts.put(
                "To one client",
                "mean " + number(wire.mean(), "kbit/s") + ", worst " + number(wire.max(), "kbit/s")
                        + (targets == null ? "" : ", budget " + number(targets.budgetKbps(), "kbit/s"))
                        + ", datagrams a second " + number(figures.datagramsPerClientSecond()));
        var parts = figures.kbpsByLevel();
        facts.put(
                parts.exceeds(wire) ? "A full bot (kbit/s)" : "Of that (kbit/s)",
                "foreground " + number(parts.foreground()) + ", midground " + number(parts.midground())
                        + ", background " + number(parts.background()) + ", events " + number(parts.events())
                        + ", overhead " + number(parts.overhead()) + " (headers, RPCs, resends and losses)");
        if (Double.isFinite(figures.packetsOnTime())) {
            facts.put("Packets on time", Text.percent(figures.packetsOnTime()) + " of those sent to the full bots");
        }
        if (figures.link() != null) {
            facts.put("To one gateway", number(figures.link().kbpsPerProcess(), "kbit/s") + " from the engine");
        }
        facts.put(
                "CPU (us/client/s)",
                "gateway " + number(cpu.gateway()) + ", engine " + number(cpu.engine())
                        + (Double.isFinite(cpu.standby()) ? ", standby " + number(cpu.standby()) : "") + ", bots "
                        + number(cpu.bots()));
        if (Double.isFinite(cpu.gatewayOverBareIo())) {
            facts.put(
                    "Gateway / bare I/O",
                    number(cpu.gatewayOverBareIo()) + "x (bare I/O " + number(cpu.bareIo(), "us/client/s") + ")");
        }
        if (figures.nativeBots() != null) {
            facts.put("One native bot", number(figures.nativeBots().corePercent()) + "% of a core");
        }
        if (results.run().get("io") instanceof String path) {
            facts.put("Sockets and cipher", path);
        }
        facts.put(
                "Peak memory",
                "engine " + number(rss.engine(), "MB") + ", gateway " + number(rss.gateway(), "MB") + WHOLE_RUN);
        facts.put(
                "Gateway memory",
                number(figures.gatewayMemoryMb().before(), "MB") + " before, "
                        + number(figures.gatewayMemoryMb().after(), "MB") + " after");
        if (figures.bots().rogues() > 0) {
            facts.put(
                    "Rogues",
                    count(figures.bots().rogues()) + ", ended and back again "
                            + count(figures.bots().rogueReturns()) + " times" + WHOLE_RUN);
        }
        putCalls(facts, "Reliable RPCs", figures.rpc());
        putCalls(facts, "RPCs to clients", figures.clientRpc());
        Figures.Replay replay = figures.replay();
        if (replay != null) {
            facts.put(
                    "Replay file",
                    count(replay.fileBytes()) + " bytes, at " + count(replay.delivered()) + " bots in "
                            + number(replay.deliverySeconds(), "s") + ", " + count(replay.engineBytesSent())
                            + " from the engine");
            facts.put(
                    "Replay playback",
                    "skew " + number(replay.skewMs(), "ms") + ", file bytes for the second play "
                            + number(replay.secondPlayBytes()));
        }
        Figures.Concert concert = figures.concert();
        if (concert != null) {
            facts.put(
                    "Concert",
                    "a wave seen whole in " + number(concert.emoteSeconds().p99(), "s") + " at p99, performers held "
                            + number(concert.performersHeld()) + ", chat lines a second " + number(concert.linesSent())
                            + " sent and " + number(concert.linesHeard()) + " heard");
        }
        Figures.Battle battle = figures.battle();
        if (battle != null) {
            facts.put(
                    "Battle",
                    "shots a second " + number(battle.shots()) + " checked and " + number(battle.shotsSeen())
                            + " seen, hits " + Text.percent(battle.hitShare()) + ", " + count(battle.destroyed())
                            + " destroyed at once");
        }
        Figures.Failover failover = figures.failover();
        if (failover != null) {
            facts.put(
                    "Failover",
                    count(failover.resumed()) + " of " + count(failover.affected()) + " resumed, in "
                            + number(failover.resumeSeconds().p99(), "s") + " at p99, " + count(failover.actorsLost())
                            + " actors lost");
        }
        Figures.Standby standby = figures.standby();
        if (standby != null) {
            facts.put(
                    "Standby",
                    "in sync " + Text.percent(standby.inSyncShare()) + " of the time, lag "
                            + number(standby.lagMs(), "ms"));
        }
        Figures.Recording recording = figures.recording();
        if (recording != null) {
            facts.put(
                    "Recording",
                    number(recording.megabytesPerMinute(), "MB") + " a minute, " + recording.ticksLost()
                            + " ticks lost");
        }
        Figures.EngineChange change = figures.engineChange();
        if (change != null) {
            var gap = change.gapSeconds();
            facts.put(
                    "Longest gap (s)",
                    "p50 " + number(gap.p50()) + ", p99 " + number(gap.p99()) + ", p99.9 " + number(gap.p999())
                            + ", max " + number(gap.max()));
            facts.put(
                    "Engine change",
                    "actors lost " + (change.actorsLost() == null ? Text.NOT_MEASURED : count(change.actorsLost()))
                            + ", values reverted " + count(change.valuesReverted()));
        }
        facts.put("Mismatches", figures.mismatches() == null ? Text.NOT_MEASURED : count(figures.mismatches()));
        return facts;
    }

    private static void putCalls(Map<String, String> facts, String label, Figures.@Nullable Rpc calls) {
        if (calls != null) {
            facts.put(
                    label,
                    count(calls.sent()) + " sent, " + count(calls.lost()) + " lost, " + count(calls.duplicated())
                            + " duplicated" + WHOLE_RUN);
        }
    }

    static String bots(Figures.Bots bots) {
        return count(bots.connected()) + " connected (" + count(bots.light()) + " light, " + count(bots.full())
                + " full" + (bots.natives() == 0 ? "" : ", " + count(bots.natives()) + " native") + ")";
    }
}
