package io.throng.loadtest.internal.run;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.loadtest.internal.bots.Links;
import io.throng.loadtest.internal.bots.Rogues;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.c.CTools;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.testkit.internal.compare.Comparison;
import io.throng.testkit.internal.network.Conditions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The checks of native bots can fail. Real bots play on real servers, behind a script that tampers with some of their pipes. */
@EnabledIfSystemProperty(
        named = "throng.native",
        matches = "true",
        disabledReason = "it needs cmake, a C compiler and OpenSSL's headers; scripts/test turns it on where it can")
class NativeBotsTest {
    private static final int PATIENCE_SECONDS = 60;

    /** Bot 0 is Java's, and bot 1 is left alone. */
    private static final String TAMPERER = """
            #!/bin/sh
            case $1 in
              bot-2) sed -u '0,/^call ping/{/^call ping/d}' | "$0.real" ;;
              bot-3) "$0.real" | sed -u '0,/"rpc":"pong"/{/"rpc":"pong"/p}' ;;
              bot-4) "$0.real" | sed -u -e '/"npc-20"/s/"health":100/"health":99/' -e '/"npc-21"/d' \\
                -e '/"npc-22"/s/"movement":\\[[^,]*/"movement":[500/' ;;
              bot-5) sed -u '/^move/q' | "$0.real"; exit 9 ;;
              bot-6) sed -u 's/^move.*/move nan 0 0 0/' | "$0.real" ;;
              bot-7) "$0.real" | sed -u '0,/"rpc":"pong"/{/"rpc":"pong"/d}' ;;
              *) exec "$0.real" ;;
            esac
            """;

    private final Progress progress = new Progress(new PrintWriter(Writer.nullWriter()), false);

    @TempDir
    Path folder;

    @Test
    void eachWrongValueLostCallErrorAndCrashIsCountedAndNothingElseIs() throws IOException {
        LoadSettings settings = settings();
        Path program = CTools.build(CTools.BOT, settings.nativeBuild(), settings.nativeLog());
        Files.move(program, program.resolveSibling(CTools.BOT + ".real"));
        assertThat(Files.writeString(program, TAMPERER).toFile().setExecutable(true))
                .isTrue();

        try (var cluster = new Cluster(settings);
                var swarm = new Swarm(settings.plan(
                        settings.workload().crowd(),
                        new Deployment(cluster.addresses, cluster.key, WorldLimits.DEFAULT.name(), 0)))) {
            await(() -> swarm.hasJoined() && swarm.ask(NativeBotsTest::hasMetEveryFault));
            LoadTest.rest(swarm, progress);
            cluster.engines.ask(EngineChild.FREEZE, "", Boolean.class);
            var run = new FrozenRun(cluster, swarm, progress);
            await(() -> run.compare(run.image()).mismatches().size() == 3);

            Verdict verdict = run.compare(run.image());
            assertThat(verdict.mismatches())
                    .extracting(Comparison.Mismatch::text)
                    .allMatch(text -> text.endsWith(", in native bot-4"))
                    .satisfiesExactlyInAnyOrder(
                            text -> assertThat(text).contains(".health differs"),
                            text -> assertThat(text).contains(" is missing"),
                            text -> assertThat(text).contains(".movement differs"));
            List<String> failures = swarm.ask(bots -> verdict.failures(bots.meter()));
            assertThat(failures)
                    .anyMatch(text -> text.startsWith("1 bots were") && text.contains("bot-5 exited with code 9"))
                    .anyMatch(text -> text.startsWith("1 native bots failed; bot-6 met an error"));
            var engine = cluster.engines.books();
            CallAudit calls = swarm.ask(bots -> {
                // The bot that crashed may have lost a call too.
                bots.books().remove("bot-5");
                return CallAudit.of(bots.books(), engine);
            });
            assertThat(calls.failures())
                    .containsExactly(
                            "1 reliable RPCs to the server were lost and 0 ran twice, the first for bot-2",
                            "1 reliable RPCs to clients were lost and 1 ran twice, the first for bot-3");
        }
    }

    /** Two calls include a ping. A bot that lost only the ping that it sends on resting would be slow to settle. */
    private static boolean hasMetEveryFault(Roster bots) {
        return bots.playing() == 7
                && !bots.meter().nativeFailures.isEmpty()
                && Stream.of("bot-2", "bot-7")
                        .allMatch(bot -> requireNonNull(bots.books().get(bot)).toServer.count >= 2);
    }

    private void await(BooleanSupplier isDone) {
        progress.await("", PATIENCE_SECONDS, () -> "", isDone);
    }

    private LoadSettings settings() {
        return new LoadSettings(
                new Workload(Scenario.FIELD, 30, 8, 1, null),
                1,
                7,
                1,
                0,
                Profile.STANDARD,
                Profile.STANDARD.settings(),
                1,
                1,
                EngineLink.IPC,
                false,
                null,
                Links.SAME,
                Conditions.PERFECT,
                0,
                Rogues.NONE,
                Fault.KILL,
                false,
                false,
                folder,
                folder,
                null,
                null);
    }
}
